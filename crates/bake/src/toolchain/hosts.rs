//! Chooses a toolchain for this machine, by the data in `hosts.yaml`.

use std::env;
use std::path::Path;
use std::sync::LazyLock;

use cuebake_job::Diagnostic;
use cuebake_yaml::Node;
use fast_glob::glob_match;

use super::{SHIPPED, Toolchain};

static HOSTS: LazyLock<Node> = LazyLock::new(|| {
    cuebake_yaml::parse(Path::new("hosts.yaml"), include_str!("../../hosts.yaml"))
        .expect("a test reads this file")
});

fn list(node: Option<&Node>) -> Vec<String> {
    node.and_then(|node| node.texts().ok()).unwrap_or_default()
}

fn table(key: &str) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let entries = HOSTS.peek(key).and_then(|node| node.entries().ok()).unwrap_or_default();
    entries.iter().map(|(name, value)| (name.text.as_str(), list(Some(value))))
}

/// With no compiler at all, the first in order, which can then say what it lacks.
pub fn default_toolchain(profile: &str, obeys_environment: bool) -> Result<Toolchain, Diagnostic> {
    if let Some(name) = named_by_environment().filter(|_| obeys_environment) {
        return Toolchain::load(&name, profile, true);
    }
    let order = table("order").find(|(host, _)| [env::consts::OS, "other"].contains(host));
    let names = order.map(|(_, names)| names).unwrap_or_default();
    for name in &names {
        let toolchain = Toolchain::load(name, profile, obeys_environment)?;
        if toolchain.programs.find("cc", &toolchain).is_ok() {
            return Ok(toolchain);
        }
    }
    Toolchain::load(&names[0], profile, obeys_environment)
}

/// A name such as `cc` says nothing, but the file that it links to may.
fn named_by_environment() -> Option<String> {
    let lines = list(HOSTS.peek("chosen-by")).into_iter().filter_map(|name| env::var(name).ok());
    let words = lines.flat_map(|line| super::programs::split(&line));
    let mut paths = words.filter(|word| !word.starts_with('-')).flat_map(|word| {
        let real = which::which(&word).ok().and_then(|path| path.canonicalize().ok());
        [word.into()].into_iter().chain(real)
    });
    paths.find_map(|path| {
        let name = path.file_name()?.to_str()?.to_lowercase();
        table("names").find(|(pattern, _)| glob_match(pattern, &name))?.1.pop()
    })
}

pub fn host_variables() -> Vec<String> {
    list(HOSTS.peek("host-variables"))
}

/// The other names that a platform or architecture answers to.
pub fn groups_of(name: &str) -> impl Iterator<Item = String> {
    let groups = table("groups").filter(move |(_, members)| members.iter().any(|it| it == name));
    groups.map(|(group, _)| group.into())
}

/// Every word that some shipped toolchain makes true.
pub fn conditions() -> Vec<String> {
    let names = table("groups").map(|(name, _)| name).chain(SHIPPED.iter().map(|&(name, _)| name));
    list(HOSTS.peek("conditions")).into_iter().chain(names.map(String::from)).collect()
}
