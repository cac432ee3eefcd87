//! Steps beside each other, beside another run, under make, and cut short.

use std::fs;
use std::process::Stdio;

use super::*;
use crate::studio::wait_until;

/// Targets `t0`, `t1` and so on, which each run the script with their output and their number.
fn commands(count: usize, script: &str) -> Studio {
    let target = |n| {
        format!(
            "  t{n}: {{kind: command, run: [sh, step.sh, '{{output}}', {n}], outputs: [made]}}\n"
        )
    };
    let bakefile = format!("targets:\n{}", String::from_iter((0..count).map(target)));
    project(&[("Bakefile", &bakefile), ("step.sh", script)])
}

#[test]
fn the_jobserver_limits_the_steps_and_gets_its_tokens_back() {
    // Each step waits until a second one has started, so that two do run at once.
    let script = "echo + >> log; until [ $(grep -c + log) -ge 2 ]; do sleep 0.01; done; sleep 0.05; echo - >> log; : > $1";
    let (studio, server) = (commands(6, script), jobserver::Client::new(1).unwrap());
    let mut command = studio.command("bake -o out -j 6");
    server.configure_make(&mut command);
    assert_eq!(Run::of(&mut command).code, 0);
    let log = studio.read("log");
    let running = log.lines().scan(0, |count, line| {
        *count += if line == "+" { 1 } else { -1 };
        Some(*count)
    });
    assert_eq!((running.max(), server.available().unwrap()), (Some(2), 1));
}

#[test]
fn an_interrupt_ends_the_children_and_leaves_no_half_made_output() {
    let studio =
        commands(1, "echo half > $1; [ -e id ] && exit; sleep 60 & echo $! > new; mv new id; wait");
    let mut run = studio.command(BAKE).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| studio.path("id").exists());
    Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
    assert!(!run.wait().unwrap().success());
    let status = format!("/proc/{}/status", studio.read("id").trim());
    wait_until(|| fs::read_to_string(&status).map_or(true, |text| text.contains("zombie")));
    assert_eq!(studio.files("out"), [""; 0]);
    assert_eq!(studio.counts(BAKE), [1, 0, 0]);
}

#[test]
fn an_output_left_by_a_killed_run_does_not_pass_for_good() {
    let studio = commands(
        1,
        "if [ -e killed ]; then echo whole > $1; else echo half > $1; : > killed; kill -KILL $PPID; fi",
    );
    assert_eq!(studio.command(BAKE).status().unwrap().code(), None);
    studio.succeed(BAKE);
    assert_eq!(studio.read("out/t0/made"), "whole\n");
}

#[test]
fn a_program_that_outlives_a_killed_run_ends_before_the_next_run_starts() {
    let orphan = ": > killed; kill -KILL $PPID; sleep 0.5; echo late > $1; : > ended";
    let studio = commands(1, &format!("if [ -e killed ]; then cp ended $1; else {orphan}; fi"));
    assert_eq!(studio.command(BAKE).status().unwrap().code(), None);
    studio.succeed(BAKE);
    assert_eq!(studio.read("out/t0/made"), "");
}

#[test]
fn a_failed_test_shows_what_it_printed() {
    let target =
        "kind: command, run: [sh, -c, 'echo case 7 failed; exit 1'], stdout: true, outputs: log";
    project(&[("Bakefile", &format!("targets: {{t: {{{target}}}}}"))])
        .run(BAKE)
        .mentions(1, "case 7 failed\n");
}

#[test]
fn a_command_that_rewrites_its_input_runs_again_only_if_that_changed_it() {
    let target =
        "kind: command, run: [sh, -c, 'echo new > data'], inputs: data, stdout: true, outputs: log";
    let studio =
        project(&[("Bakefile", &format!("targets: {{t: {{{target}}}}}")), ("data", "old")]);
    studio.run(BAKE).mentions(0, "this input changed during");
    assert_eq!([(); 2].map(|()| studio.counts(BAKE)), [[1, 0, 0], [0, 1, 0]]);
}

#[test]
fn of_two_runs_in_one_folder_the_second_waits_and_repeats_nothing() {
    let studio = commands(4, "echo $2 >> log; sleep 0.1; : > $1");
    let runs = [(); 2].map(|()| studio.command(BAKE).stderr(Stdio::null()).spawn().unwrap());
    runs.into_iter().for_each(|mut run| assert!(run.wait().unwrap().success()));
    assert_eq!(studio.read("log").lines().count(), 4);
    studio.assert_up_to_date();
}

#[test]
fn what_steps_say_is_never_interleaved() {
    let studio =
        commands(4, "for line in 1 2 3; do echo out $2; echo err $2 >&2; sleep 0.02; done; : > $1");
    let said = studio.succeed("bake -o out -q -j 4").stderr;
    assert!(
        (0..4).all(|step| said.contains(&format!("out {step}\nerr {step}\n").repeat(3))),
        "{said}"
    );
}

#[test]
fn a_failure_spares_the_other_steps_unless_asked() {
    let studio = commands(3, "echo $2 >> log; exit 3");
    let json = studio.json("bake -o out -j 1 --fail-fast");
    assert_eq!((json["failed"].as_u64(), json["skipped"].as_u64()), (Some(1), Some(2)));
    assert_eq!(studio.read("log").lines().count(), 1);
    studio.write("step.sh", "[ $2 != 1 ] && : > $1");
    assert_eq!(studio.counts("bake -o out -j 1"), [2, 0, 1]);
}

#[test]
fn the_longest_chain_starts_first() {
    let studio = commands(3, "echo $2 >> log; : > $1");
    studio.write("Bakefile", studio.read("Bakefile").replace("t2: {", "t2: {deps: [t1], "));
    studio.succeed("bake -o out -j 1");
    assert!(studio.read("log").starts_with("1\n"));
}
