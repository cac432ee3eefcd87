//! The flags that show a build, and those that do something else than build.

use serde_json::{Value, json};

use super::*;

#[test]
fn a_dry_run_lists_the_steps_and_writes_nothing() {
    let studio = game();
    studio
        .run("bake -o out -n")
        .says(0, "compile main.c\nlink out/game\n2 steps would run (in out)");
    assert!(!studio.path("out").exists());
    assert_eq!(studio.run("bake -o out --verify").code, 1);
    studio.run(BAKE).says(0, "2 steps ran (in out)");
    studio.run("bake -o out --verify").says(0, "2 up to date (in out)");
    studio.write("second/value.h", "#define VALUE 2\n");
    let expected = [
        "compile main.c: second/value.h changed",
        "link out/game: out/_obj/game/main.c.o may change",
    ];
    assert_eq!(studio.reasons("-n"), expected);
    assert_eq!(studio.exit_code("out/game"), 1);
}

#[test]
fn the_graph_comes_in_three_forms_and_builds_nothing() {
    let studio = game();
    studio.write(
        "Bakefile",
        GAME.replace("]}}", "], deps: [core]}, core: {kind: static, sources: [main.c]}}"),
    );
    assert!(studio.succeed("bake --graph dot").stdout.contains("\"game\" -> \"core\";"));
    let svg = studio.succeed("bake --graph svg").stdout;
    assert!(svg.starts_with("<svg") && svg.contains("libcore.a, 1 source"));
    let graph: Value =
        serde_json::from_str(&studio.succeed("bake --graph json -o out").stdout).unwrap();
    let game = &graph["targets"][1];
    assert_eq!(
        [&game["deps"], &game["steps"][1]["outputs"]],
        [&json!(["core"]), &json!(["out/game"])]
    );
    assert!(!studio.path("out").exists() && !studio.path("build").exists());
}

#[test]
fn compile_commands_can_be_run_as_they_stand() {
    let studio = built_game();
    let entries: Value = serde_json::from_str(&studio.read("out/compile_commands.json")).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let words = Vec::from_iter(entries[0]["arguments"].as_array().unwrap().iter().map(text));
    studio.remove(&text(&entries[0]["output"]));
    Run::of(Command::new(&words[0]).args(&words[1..]).current_dir(text(&entries[0]["directory"])))
        .says(0, "");
    assert!(entries[0]["file"] == "main.c" && studio.path("out/_obj/game/main.c.o").exists());
}

#[test]
fn a_trace_holds_each_step_and_the_critical_path_and_replaces_no_other_file() {
    let studio = game();
    studio.succeed("bake -o out --trace");
    let trace: Value = serde_json::from_str(&studio.read("out/trace.json")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap().iter();
    let critical =
        events.filter(|event| event["cat"] == "critical path").map(|event| &event["name"]);
    assert_eq!(Vec::from_iter(critical), ["compile main.c", "link out/game"]);
    studio.succeed("bake -o out --trace");
    assert_eq!(
        (studio.run("bake -o out --trace main.c").code, studio.read("main.c")),
        (1, MAIN.into())
    );
}

#[test]
fn run_passes_on_arguments_and_the_exit_code() {
    let studio = game();
    studio.write("main.c", "int puts(const char *); int main(int count, char **words) { puts(words[1]); return count; }");
    let run = studio.run("bake --run game -- --help b");
    assert_eq!((run.code, &*run.stdout), (3, "--help\n"));
    studio.write("main.c", "broken");
    let run = studio.run("bake --run game -- a");
    assert_eq!((run.code, &*run.stdout), (1, ""));
}

#[test]
fn a_warning_is_repeated_until_it_is_mended_and_keeps_its_colour() {
    let studio = game();
    studio.write("second/value.h", "#warning mind the gap\n#define VALUE 1\n");
    let plain = studio.succeed(BAKE).stderr;
    assert!(plain.contains("mind the gap") && !plain.contains('\x1b'));
    let coloured = Run::of(studio.command(BAKE).env("CLICOLOR_FORCE", "1")).stderr;
    assert!(
        coloured.contains("mind the gap")
            && coloured.contains('\x1b')
            && coloured.contains("2 up to date")
    );
}

#[test]
fn clean_removes_only_what_was_made_even_among_the_sources() {
    let studio = game();
    let sources = studio.files("");
    studio.succeed("bake --clean");
    assert!(!studio.path("build").exists());
    studio.succeed("bake -o .");
    studio.write("_obj/game/notes.txt", "mine");
    studio.succeed("bake -o . --clean");
    studio.remove("_obj/game/notes.txt");
    assert_eq!(studio.files(""), sources);
}

#[test]
fn paths_in_the_result_hold_where_the_run_was_started() {
    let studio = project(&[
        ("sub/Bakefile", "targets: {core: {kind: static, sources: [a.c]}}"),
        ("sub/a.c", "int a;"),
    ]);
    assert_eq!(studio.json("bake -C sub -o out")["outputs"][1], "sub/out/libcore.a");
    studio.remove("sub/a.c");
    assert_eq!(studio.json("bake -C sub -o out")["diagnostics"][0]["path"], "sub/Bakefile");
}
