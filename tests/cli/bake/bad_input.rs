use super::*;

/// The first error, as `line: message | remedy`.
#[track_caller]
fn error(studio: &Studio, flags: &str) -> String {
    let line = format!("{BAKE} {flags}");
    assert_eq!(studio.run(&line).code, 1);
    let first = &studio.json(&line)["diagnostics"][0];
    format!(
        "{}: {} | {}",
        first["line"],
        first["message"].as_str().unwrap(),
        first["remedy"].as_str().unwrap()
    )
}

#[test]
fn each_slip_is_named_with_its_line_and_a_remedy() {
    for (second, expected) in [
        (
            "b: {kind: static, sorces: [a.c]}",
            "3: `sorces` is not a key of a target | did you mean `sources`?",
        ),
        ("b: {kind: statik}", "3: `statik` is not a kind of target | did you mean `static`?"),
        ("b: {kind: static, deps: [coer]}", "3: no target is called `coer` | did you mean `core`?"),
        (
            "b: {kind: static, when: {windwos: {}}}",
            "3: `windwos` is not a known condition | did you mean `windows`?",
        ),
        (
            "b: {kind: static, when: {windows: {lnk: [a]}}}",
            "3: `lnk` is not a key of a target | did you mean `link`?",
        ),
        (
            "b: {kind: static, deps: [c]}\n  c: {kind: static, deps: [core, b]}",
            "4: these targets need each other: b -> c -> b",
        ),
        (
            "b: {kind: static, sources: [a.c], name: core}",
            "3: `b` and `core` (Bakefile:2) would both write out/libcore.a",
        ),
        ("b: {kind: static, sources: [src/*.c]}", "3: `src/*.c` matches no file"),
        ("core: {kind: static}", "3: `core` is given twice"),
        ("../b: {kind: static}", "3: `../b` cannot be the name of a target"),
        (
            "b: {kind: command, run: [cat, a.c], outputs: [../../a.c]}",
            "3: `../../a.c` is not a file inside out/b",
        ),
        ("b: {kind: command, run: 'cat a.c > b', outputs: [b]}", "3: `>` needs a shell"),
        (
            "b: {kind: command, run: [no-such], outputs: [b]}",
            "3: cannot find the program `no-such`",
        ),
        (
            "b: {kind: command, run: ['true'], outputs: [b]}",
            "3: generate out/b/b failed: true did not write out/b/b",
        ),
        ("b: {kind: executable}", "3: `b` has no source to compile"),
    ] {
        let bakefile = format!("targets:\n  core: {{kind: static, sources: [a.c]}}\n  {second}\n");
        let said = error(&project(&[("Bakefile", &bakefile), ("a.c", "int a;")]), "");
        assert!(said.starts_with(expected), "{said}");
    }
}

#[test]
fn slips_on_the_command_line_get_a_suggestion() {
    let studio = game();
    for (flags, expected) in
        [("gmae", "`game`?"), ("--toolchain clnag", "`clang`?"), ("--profile relase", "`release`?")]
    {
        assert!(error(&studio, flags).ends_with(expected), "{flags}");
    }
    assert!(error(&studio, "-C first").contains("there is no Bakefile in this folder"));
    assert!(error(&studio, "-C nowhere").contains("cannot enter this folder"));
    assert_eq!(studio.run("bake --graph png").code, 2);
}

#[test]
fn a_missing_compiler_is_named() {
    let studio = game();
    let said = Run::of(studio.command(BAKE).env("CC", "cc-of-the-future")).stderr;
    assert!(said.contains("cannot find `cc-of-the-future`, which CC names"), "{said}");
    let run = Run::of(studio.command(BAKE).env("PATH", ""));
    assert!(run.code == 1 && run.stderr.contains("cannot find `gcc` or `cc`"), "{}", run.stderr);
}

#[test]
fn an_alias_bomb_and_a_newer_version_are_refused() {
    let levels =
        (1..30).map(|n| format!("x-{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", ")));
    let studio =
        project(&[("Bakefile", &format!("x-0: &a0 [lol]\n{}", String::from_iter(levels)))]);
    assert!(error(&studio, "").contains("aliases"));
    studio.write("Bakefile", "version: 2\nfuture: true");
    assert!(error(&studio, "").contains("version 2"));
}

#[test]
fn a_fault_in_one_target_loses_nothing_and_spares_the_rest() {
    let studio = built_game();
    let bakefile = GAME
        .replace("**/*.c", "gone/*.c")
        .replace("]}}", "]}, core: {kind: static, sources: [a.c]}}");
    studio.write("Bakefile", bakefile);
    studio.write("a.c", "int a;");
    assert_eq!(studio.counts(BAKE), [2, 0, 1]);
    assert_eq!(studio.exit_code("out/game"), 1);
}

#[test]
fn names_and_defines_reach_the_compiler_as_they_are() {
    let bakefile = r#"targets: {game: {kind: executable, sources: ['*.c'], defines: {TEXT: '"$(touch hit); `touch hit` > hit"'}}}"#;
    let studio = project(&[
        ("Bakefile", bakefile),
        ("$(touch hit); a.c", "int puts(const char *); int main(void) { puts(TEXT); }"),
        ("-o.c", "int a;"),
        ("@b.c", "int b;"),
    ]);
    assert_eq!(studio.succeed("bake --run game").stdout, "$(touch hit); `touch hit` > hit\n");
    assert!(!studio.path("hit").exists());
}
