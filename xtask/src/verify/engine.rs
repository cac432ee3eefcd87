//! The engine example for every platform, each run or inspected by that platform's own programs.

use std::process::Command;

use anyhow::Result;

use crate::process::Run;
use crate::workspace::{Workspace, root, target};

const WITHOUT_PLUGINS: &str = "You are in the harbour\ntide: 32\n";
const PLAYED: &str = "You are in the harbour\ntide: 32\nrain: 10\nwind: 8\n";

pub fn with_wine(command: &mut Command) -> &mut Command {
    let quiet = [("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml=")];
    command.env("WINEPREFIX", target().join("wine")).envs(quiet)
}

pub fn check(workspace: &Workspace) -> Result<()> {
    let bake = |toolchain: &str, line: &str| {
        let out = workspace.path(toolchain.trim_start_matches("no-sdk/"));
        let mut command = workspace.tool(&format!("bake -q --toolchain {toolchain} {line} -o"));
        with_wine(&mut command).arg(out).current_dir(root().join("fixtures/engine"));
        command
    };
    for toolchain in ["gcc", "clang", "mingw", "no-sdk/clang-cl", "aarch64-linux", "wasi"] {
        let expected = if toolchain == "wasi" { WITHOUT_PLUGINS } else { PLAYED };
        bake(toolchain, "").run()?;
        bake(toolchain, "--run game").prints(expected)?;
        println!("{toolchain}: ran");
    }
    workspace.command("unzip", "-q mingw/download.zip -d unpacked").run()?;
    with_wine(&mut workspace.command("wine", "game.exe"))
        .current_dir(workspace.path("unpacked"))
        .prints(PLAYED)?;

    for toolchain in ["macos", "ios", "android"] {
        bake(&format!("no-sdk/{toolchain}"), "").run()?;
    }
    inspect_apple(workspace)?;
    workspace.command("apksigner", "verify -v android/Harbour.apk").prints("Verifies")?;
    workspace.command("zipalign", "-c 4 android/Harbour.apk").run()?;
    for fact in [
        "name='org.example.harbour'",
        "versionName='1.2'",
        "NativeActivity",
        "native-code: 'arm64-v8a'",
    ] {
        workspace.command("aapt", "dump badging android/Harbour.apk").prints(fact)?;
    }
    println!("android: signed and read");
    Ok(())
}

fn inspect_apple(workspace: &Workspace) -> Result<()> {
    workspace.command("unzip", "-q ios/Harbour.ipa -d ios").run()?;
    for (platform, root, [program, plugins]) in [
        ("macos", "macos/Harbour.app/Contents", ["MacOS", "PlugIns"]),
        ("ios", "ios/Payload/Harbour.app", [".", "Frameworks"]),
    ] {
        for (file, kind) in [
            (format!("{program}/game"), "EXECUTE"),
            ("Frameworks/libengine.dylib".into(), "DYLIB"),
            (format!("{plugins}/rain.so"), "BUNDLE"),
        ] {
            let mut headers = workspace
                .command("llvm-objdump", &format!("--macho --private-headers {root}/{file}"));
            for fact in [
                "ARM64",
                kind,
                &format!("platform {platform}"),
                "@rpath/libengine.dylib",
                "/Frameworks",
            ] {
                headers.prints(fact)?;
            }
        }
        let script = "import plistlib, sys; print(plistlib.load(open(sys.argv[1], 'rb'))['CFBundleExecutable'])";
        workspace
            .command("python3", "-c")
            .args([script, &format!("{root}/Info.plist")])
            .prints("game\n")?;
        println!("{platform}: inspected");
    }
    Ok(())
}
