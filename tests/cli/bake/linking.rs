use std::fs;

use super::*;

#[test]
fn static_libraries_link_in_the_order_of_a_diamond() {
    let bakefile = "targets:
      base: {kind: static, sources: [base/*.c]}
      left: {kind: static, sources: [left.c], deps: [base]}
      right: {kind: static, sources: [right.c], deps: [base], link: [m]}
      game: {kind: executable, sources: [main.c], deps: [base, left, right]}";
    let studio = project(&[
        ("Bakefile", bakefile),
        ("base/one.c", "int one(void) { return 1; }"),
        ("base/nine.c", "int nine(void) { return 9; }"),
        ("left.c", "int one(void); int left(void) { return one(); }"),
        (
            "right.c",
            "double sqrt(double); int nine(void); int right(void) { return sqrt(nine()); }",
        ),
        ("main.c", "int left(void), right(void); int main(void) { return left() + right(); }"),
    ]);
    studio.succeed(BAKE);
    assert_eq!(studio.exit_code("out/game"), 4);
}

#[test]
fn a_shared_library_holds_all_of_its_static_ones_and_is_found_after_a_move() {
    let bakefile = "targets:
      core: {kind: static, sources: [core.c]}
      engine: {kind: shared, deps: [core]}
      game: {kind: executable, sources: [main.c], deps: [engine]}";
    let studio = project(&[
        ("Bakefile", bakefile),
        ("core.c", "int count = 5; int next(void) { return ++count; }"),
        ("main.c", "int next(void); int main(void) { return next(); }"),
    ]);
    assert!(
        studio
            .commands("")
            .lines()
            .any(|line| line.contains("-c core.c") && line.contains("-fPIC"))
    );
    studio.succeed(BAKE);
    fs::rename(studio.path("out"), studio.path("elsewhere")).unwrap();
    assert_eq!(studio.exit_code("elsewhere/game"), 6);
    studio.remove("elsewhere/libengine.so");
    assert_eq!(studio.exit_code("elsewhere/game"), 127);
}

#[test]
fn a_bundle_calls_back_into_the_program_that_loads_it() {
    let bakefile = "targets:
      api: {kind: static, sources: [api.c]}
      game: {kind: executable, sources: [main.c], deps: [api], link: [dl]}
      mod: {kind: bundle, sources: [mod.c], deps: [game]}";
    let main = "#include <dlfcn.h>
        int main(void) { return ((int (*)(void))dlsym(dlopen(\"mod.so\", RTLD_NOW), \"start\"))(); }";
    let studio = project(&[
        ("Bakefile", bakefile),
        ("main.c", main),
        ("api.c", "int api(void) { return 8; }"),
        ("mod.c", "int api(void); int start(void) { return api(); }"),
    ]);
    studio.succeed(BAKE);
    assert_eq!(studio.exit_code("out/game"), 8);
}

#[test]
fn a_changed_prebuilt_library_links_again() {
    let vendor = "targets: {sdk: {kind: static, sources: [sdk.c]}}";
    let bakefile = "targets:
      sdk: {kind: prebuilt, sources: [vendor/lib/libsdk.a]}
      by-target: {kind: executable, sources: [main.c], deps: [sdk]}
      by-name: {kind: executable, sources: [main.c], ldflags: [-Lvendor/lib], link: [sdk]}";
    let main = "extern int sdk; int main(void) { return sdk; }";
    let studio = project(&[("Bakefile", bakefile), ("vendor/Bakefile", vendor), ("main.c", main)]);
    for value in [1, 2] {
        studio.write("vendor/sdk.c", format!("int sdk = {value};"));
        studio.succeed("bake -C vendor -o lib");
        studio.succeed(BAKE);
        assert_eq!(
            [studio.exit_code("out/by-target"), studio.exit_code("out/by-name")],
            [value; 2]
        );
    }
}

#[test]
fn a_long_command_goes_through_a_response_file_unharmed() {
    let padding: Vec<String> = (0..2000).map(|number| format!("PADDING_NUMBER_{number}")).collect();
    let bakefile = format!(
        "targets:\n  game:\n    kind: executable\n    sources: ['*.c']\n    defines:\n    - [{}]\n    - {}",
        padding.join(", "),
        r#"TEXT="it's a \\ \"b\" $c""#
    );
    let main = r#"int strcmp(const char *, const char *); int main(void) { return strcmp(TEXT, "it's a \\ \"b\" $c"); }"#;
    let studio = project(&[("Bakefile", &bakefile), ("the main's.c", main)]);
    studio.wrap_compiler("echo \"$*\" >> lines; exec cc \"$@\"");
    studio.reasons("--toolchain own.yaml");
    assert_eq!(studio.exit_code("out/game"), 0);
    assert!(studio.read("lines").starts_with("@out/_obj/game/the main's.c.o.rsp\n"));
    assert_eq!(studio.files("out/_obj"), ["game/the main's.c.o"]);
}
