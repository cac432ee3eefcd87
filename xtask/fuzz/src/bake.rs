//! `tool bake` reads real files, in the working folder.

use std::path::Path;
use std::{env, fs};

use cuebake_bake::{Build, Request};
use cuebake_runner::{Mode, Settings};

use crate::Unseen;

const CONFIG: &str =
    "targets: {c: {kind: config, template: a.h.in, values: {NAME: x, FAST: false}}}";
const SOURCES: [(&str, &str); 3] = [
    ("a.c", include_str!("../seeds/project/a.c")),
    ("b.c", "int b;"),
    ("config.h.in", include_str!("../seeds/project/config.h.in")),
];

/// A Bakefile, a toolchain or a header's template.
pub fn plan(name: &str, bytes: &[u8]) {
    if name == "a.h.in" {
        return fill_template(bytes);
    }
    let text = String::from_utf8_lossy(bytes);
    // A package's name would start pkg-config.
    let names_a_package = name == "Bakefile" && text.to_lowercase().contains("pkg");
    if may_lead_out(&text) || text.contains('\\') || names_a_package {
        return;
    }
    write(&[
        ("a.c", ""),
        ("Bakefile", "targets: {a: {kind: shared, sources: a.c}}"),
        (name, &text),
    ]);
    let toolchain = Some(if Path::new(name).extension().is_some() { name } else { "gcc" }.into());
    let _ = Build::plan(&Request { toolchain, ..debug() });
}

fn fill_template(bytes: &[u8]) {
    write(&[("Bakefile", CONFIG)]);
    fs::write("a.h.in", bytes).expect("the folder is ours");
    let build = Build::plan(&debug()).expect("the Bakefile is sound");
    let settings = Settings { mode: Mode::Verify, threads: 1, ..Settings::default() };
    cuebake_runner::run(&build.steps, &settings, &Unseen);
}

/// A file of another build tool. Whatever it holds, the Bakefile that is drafted from it must open.
pub fn init(name: &str, bytes: &[u8]) {
    assert!(env::var_os("PATH").is_some_and(|it| it == "none"), "CMake would run the input");
    let text = String::from_utf8_lossy(bytes);
    // No Bakefile may hold a NUL, and the draft's own note then says so.
    if name != "config.h.in" && may_lead_out(&text) || text.contains('\0') {
        return;
    }
    let _ = fs::remove_file("Bakefile");
    write(&SOURCES);
    match name {
        "configure.ac" => write(&[("Makefile.am", include_str!("../seeds/project/Makefile.am"))]),
        "config.h.in" => {
            write(&[("CMakeLists.txt", include_str!("../seeds/project/CMakeLists.txt"))]);
        }
        _ => {}
    }
    write(&[(name, &text)]);
    if let Ok((bakefile, file)) = cuebake_bake::first_bakefile() {
        write(&[(file, &bakefile)]);
        if let Err(errors) = Build::plan(&debug()) {
            panic!("{bakefile}\n{errors:#?}");
        }
    }
}

fn debug() -> Request {
    Request { profile: "debug".into(), ..Request::default() }
}

/// Whether a path in it could be outside the working folder.
fn may_lead_out(text: &str) -> bool {
    let is_from_root =
        |(at, _)| !text[..at].ends_with(|it: char| it.is_alphanumeric() || it == '}');
    text.match_indices('/').any(is_from_root) || text.contains("..")
}

fn write(files: &[(&str, &str)]) {
    files.iter().try_for_each(|(name, text)| fs::write(name, text)).expect("the folder is ours");
}
