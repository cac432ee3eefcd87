use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::process::Run;
use crate::workspace::{root, target};

/// The scripts in one folder of `xtask`, with an environment that holds its `requirements.txt`.
pub struct Scripts {
    folder: PathBuf,
    python: PathBuf,
}

impl Scripts {
    pub fn install(name: &str) -> Result<Self> {
        let (folder, environment) =
            (root().join("xtask").join(name), target().join("python").join(name));
        let (wanted, installed) =
            (folder.join("requirements.txt"), environment.join("requirements.txt"));
        let python = environment.join("bin/python");
        if fs::read(&installed).ok() != Some(fs::read(&wanted)?) {
            Command::new("python3").args(["-m", "venv", "--clear"]).arg(&environment).run()?;
            Command::new(&python).args(["-m", "pip", "install", "-q", "-r"]).arg(&wanted).run()?;
            fs::copy(wanted, installed)?;
        }
        Ok(Self { folder, python })
    }

    /// `script` may also be the whole path of one that lies elsewhere.
    pub fn command(&self, script: impl AsRef<Path>) -> Command {
        let mut command = Command::new(&self.python);
        command.arg(self.folder.join(script)).env("OMP_NUM_THREADS", "1");
        command
    }
}
