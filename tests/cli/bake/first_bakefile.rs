//! `--init`, on small trees with the habits of real ones.

use super::*;

/// Gives the Bakefile, after a build with it.
fn initialised(studio: &Studio) -> String {
    let before = studio.files("");
    studio.succeed("bake --init");
    assert_eq!(studio.files("").len(), before.len() + 1);
    let bakefile = studio.read("Bakefile");
    let run = studio.run(BAKE);
    assert_eq!(run.code, 0, "{bakefile}\n{}", run.stderr);
    bakefile
}

#[test]
fn tests_examples_and_other_platforms_are_left_out_and_one_back_end_is_chosen() {
    let studio = project(&[
        (
            "src/play.c",
            "#include <draw.h>\nint zip(void);\nint main(void) { return draw() + zip() + sizeof VERSION; }",
        ),
        ("include/draw.h", "int draw(void);"),
        ("src/draw_none.c", "int draw(void) { return 0; }"),
        ("src/draw_text.c", "#include <stdlib.h>\nint draw(void) { return atoi(\"10\"); }"),
        ("src/draw_console.c", "#include <no_such_console.h>\nint draw(void) { return 20; }"),
        ("src/win32/draw.c", "#error windows"),
        ("third_party/zip.c", "int zip(void) { return 100; }"),
        ("third_party/unused.c", "#error unused"),
        ("tests/check.c", "#error test"),
        ("examples/main.c", "#error example"),
    ]);
    let bakefile = initialised(&studio);
    assert_eq!(studio.exit_code("out/play"), 112);
    assert!(
        bakefile.contains("src/draw_console.c is left out: it needs no_such_console.h"),
        "{bakefile}"
    );
}

#[test]
fn programs_that_define_the_same_function_each_get_their_own() {
    let main = "int side(void); int main(void) { return side(); }";
    let studio = project(&[
        ("client/main.c", main),
        ("client/side.c", "int side(void) { return 1; }"),
        ("server/main.c", main),
        ("server/side.c", "int side(void) { return 2; }"),
    ]);
    initialised(&studio);
    assert_eq!([studio.exit_code("out/client"), studio.exit_code("out/server")], [1, 2]);
}

#[test]
fn a_game_whose_library_is_not_installed_keeps_its_sources_and_says_so() {
    let studio = project(&[("main.c", "#include <no_such_engine.h>\nint main(void) {}")]);
    studio.run("bake --init").mentions(0, "does not build yet: main.c: it needs no_such_engine.h");
    assert!(studio.read("Bakefile").contains("sources: [main.c]"));
}

#[test]
fn a_cmake_project_gives_its_targets_flags_and_templates_with_or_without_cmake() {
    let lists = "cmake_minimum_required(VERSION 3.10)
PROJECT(Tides VERSION 1.4 LANGUAGES C)  # a comment (with parentheses)
option(WITH_MOON \"\" ON)
include(CheckIncludeFile)
check_include_file(stdio.h STDIO_FOUND)
configure_file(settings.txt settings.h)
add_subdirectory(lib)
add_executable(tide app.c)
target_include_directories(tide PRIVATE ${CMAKE_BINARY_DIR})
target_link_libraries(tide PRIVATE sea::sea)";
    let library = "set(FILES high.c)\nif(NOT WITH_MOON)\n  set(FILES low.c)\nendif()
add_library(sea ${FILES})\nadd_library(sea::sea ALIAS sea)
target_compile_definitions(sea PUBLIC DEPTH=30)";
    let app = "#include \"settings.h\"\nint level(void);
int main(void) { return level() + DEPTH + MINOR + 100 * WITH_MOON * STDIO_FOUND; }";
    let settings = "#define MINOR @Tides_VERSION_MINOR@\n#cmakedefine01 WITH_MOON\n#cmakedefine STDIO_FOUND 1\n";
    for hides_cmake in [false, true] {
        let studio = project(&[
            ("CMakeLists.txt", lists),
            ("lib/CMakeLists.txt", library),
            ("lib/high.c", "int level(void) { return 2; }"),
            ("lib/low.c", "int level(void) { return 1; }"),
            ("app.c", app),
            ("settings.txt", settings),
        ]);
        let programs = Studio::new();
        if hides_cmake {
            programs.script("cmake", "exit 1");
        }
        let path = format!("{}:{}", programs.path("").display(), std::env::var("PATH").unwrap());
        Run::of(studio.command("bake --init").env("PATH", path)).mentions(0, "wrote Bakefile");
        studio.succeed(BAKE);
        assert_eq!(studio.exit_code("out/tide"), 136, "{}", studio.read("Bakefile"));
        assert!(!studio.read("Bakefile").contains("kind: cmake"));
    }
}

#[test]
fn a_compilation_database_from_another_machine_gives_each_file_its_flags() {
    let database = r#"[
 {"directory": "/there/game/b", "file": "../play.c", "command": "cc -DALL=1 -DONE=\"2\" -I ../inc -c ../play.c"},
 {"directory": "/there/game/b", "file": "/there/game/a.c", "arguments": ["cc", "-DALL=1", "-DONE=40", "-c", "../a.c"]}]"#;
    let studio = project(&[
        ("compile_commands.json", database),
        ("inc/a.h", "int a(void);"),
        ("a.c", "int a(void) { return ONE; }"),
        ("unlisted.c", "int a(void) { return 0; }"),
        ("play.c", "#include <a.h>\nint main(void) { return ALL + ONE + a(); }"),
    ]);
    assert!(!initialised(&studio).contains("unlisted"));
    assert_eq!(studio.exit_code("out/play"), 43);
}

#[test]
fn an_automake_project_gets_its_config_header_as_checks() {
    let main = "#ifdef HAVE_CONFIG_H\n#include \"../config.h\"\n#endif
int main(void) { return HAVE_SYS_TYPES_H + HAVE_PUTS + sizeof VERSION + sizeof DATA; }";
    let studio = project(&[
        ("configure.ac", "AC_INIT([Ferry], [1.25])\nAC_CONFIG_HEADERS([config.h])\n"),
        (
            "config.h.in",
            "#undef HAVE_SYS_TYPES_H\n#undef HAVE_PUTS\n#undef VERSION\n#undef HAVE_UNUSED\n",
        ),
        ("Makefile.am", "SUBDIRS = src"),
        (
            "src/Makefile.am",
            "bin_PROGRAMS = ferry\nferry_SOURCES = \\\n\ta.c\nAM_CPPFLAGS = -DDATA=\\\"$(PACKAGE)\\\"",
        ),
        ("src/a.c", main),
    ]);
    assert!(initialised(&studio).contains("HAVE_SYS_TYPES_H: {header: sys/types.h}"));
    assert_eq!(studio.exit_code("out/ferry"), 1 + 1 + 5 + 6);
}

#[test]
fn a_templates_variable_that_starts_with_a_digit_is_left_empty() {
    let studio = project(&[
        ("main.c", "#include \"config.h\"\nint main(void) { return sizeof DEPTH; }"),
        ("config.h.in", "#define DEPTH \"@3D_DEPTH@\"\n"),
    ]);
    assert!(!initialised(&studio).contains("3D_DEPTH"));
}
