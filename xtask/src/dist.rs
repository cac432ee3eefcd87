//! The release files for Linux. `dist/assemble.py` packs them, as it does on the other systems.

use std::env::consts::ARCH;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::process::Run;
use crate::workspace::{cargo, root, target};

/// Gives the folder that holds them.
pub fn dist() -> Result<PathBuf> {
    cargo("rustc --release --locked --bin tool -- -Ctarget-feature=+crt-static -Cstrip=symbols")
        .run()?;
    let folder = target().join("dist");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut assemble = Command::new("python3");
    assemble.arg(root().join("xtask/dist/assemble.py")).arg(target().join("release/tool"));
    assemble.arg(format!("manylinux_2_17_{ARCH}.musllinux_1_1_{ARCH}")).arg(&folder).run()?;
    println!("the archive and the wheel are in {}", folder.display());
    Ok(folder)
}
