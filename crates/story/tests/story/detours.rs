use crate::stage::play;

#[test]
fn detours_return_innermost_first() {
    let table = "
        A1 detour A2 | B1
        A2 line | Back in A
        B1 detour B2 | C1
        B2 line | Back in B
        C1 line | In C";
    assert_eq!(play(table, &[]), ["In C", "Back in B", "Back in A"]);
}

#[test]
fn a_detour_with_nothing_after_it_returns_further_out() {
    let table = "
        A1 detour A2 | B1
        A2 line | Back in A
        B1 detour | C1
        C1 line | In C";
    assert_eq!(play(table, &[]), ["In C", "Back in A"]);
}

#[test]
fn a_plain_jump_keeps_the_detours() {
    let table = "
        A1 detour A2 | B1
        A2 line | Back in A
        B1 jump C1
        C1 line | In C";
    assert_eq!(play(table, &[]), ["In C", "Back in A"]);
}

#[test]
fn leave_runs_each_detour_s_else_from_the_innermost_and_then_goes_on() {
    let table = "
        A1 detour A2 A3 | B1
        A2 line | Never back in A
        A3 command | tidy A
        B1 detour B2 B3 | C1
        B2 line | Never back in B
        B3 command | tidy B
        C1 leave D1
        D1 line | In D";
    assert_eq!(play(table, &[]), ["<<tidy B>>", "<<tidy A>>", "In D"]);
}

#[test]
fn leave_with_no_next_ends_the_dialogue() {
    let table = "
        A1 detour A2 | B1
        A2 line | Never
        B1 line B2 | In B
        B2 leave";
    assert_eq!(play(table, &[]), ["In B"]);
}

#[test]
fn leave_outside_a_detour_is_a_jump() {
    assert_eq!(play("A1 leave B1 \n B1 line | In B", &[]), ["In B"]);
}

#[test]
fn a_detour_after_leave_returns_again() {
    let table = "
        A1 detour A2 | B1
        A2 line | Never
        B1 leave C1
        C1 detour C2 | D1
        C2 line | Back in C
        D1 line | In D";
    assert_eq!(play(table, &[]), ["In D", "Back in C"]);
}
