//! Asks the system for a library's flags. It is asked in every run, so an upgrade is seen.

use std::cell::RefCell;
use std::collections::HashMap;
use std::process::{Command, Stdio};

use cuebake_job::Diagnostic;
use cuebake_yaml::Word;

use super::Site;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Query {
    Compile,
    Link,
}

pub type Answers = RefCell<HashMap<(String, Query), Vec<String>>>;

impl Site<'_> {
    pub(super) fn library_flags(
        &self,
        libraries: &[Word],
        query: Query,
    ) -> Result<Vec<String>, Diagnostic> {
        let mut flags = Vec::new();
        for library in libraries {
            let (key, mut answers) =
                ((library.text.clone(), query), self.planner.answers.borrow_mut());
            if !answers.contains_key(&key) {
                answers.insert(key.clone(), self.ask(library, query)?);
            }
            flags.extend_from_slice(&answers[&key]);
        }
        Ok(flags)
    }

    fn ask(&self, library: &Word, query: Query) -> Result<Vec<String>, Diagnostic> {
        let Some(queries) = &self.toolchain.queries else {
            let error =
                library.error(format!("the {} toolchain has no pkg-config", self.toolchain.name));
            return Err(error.remedy("move this under `when:`, for the platforms that have it"));
        };
        let values = vec![("name", vec![library.text.clone()])];
        let program = self.toolchain.program(&queries[query as usize], &values, None)?;
        let mut command = Command::new(&program.path);
        let answer = command
            .args(&program.words[1..])
            .envs(program.environment)
            .stdin(Stdio::null())
            .output();
        let answer = answer.map_err(|error| Diagnostic::cannot_read(&program.path, &error))?;
        let flags = shlex::split(&String::from_utf8_lossy(&answer.stdout));
        flags.filter(|_| answer.status.success()).ok_or_else(|| {
            let said = String::from_utf8_lossy(&answer.stderr);
            let said = said.lines().last().unwrap_or("it gave no reason");
            let error = library
                .error(format!("{} cannot supply `{}`: {said}", program.words[0], library.text));
            error.remedy("install the library's development package, or set PKG_CONFIG_PATH")
        })
    }
}
