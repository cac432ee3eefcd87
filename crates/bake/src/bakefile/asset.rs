//! Reads the keys of an asset target, most of which are its converter's flags.

use cuebake_job::Diagnostic;
use cuebake_yaml::{Node, Word};

use super::target::Settings;
use super::{Scope, keys};
use crate::paths::spelt;
use crate::{Converter, Setting};

impl Settings {
    /// A flag under `when` replaces the target's own, even if it is a list.
    pub(super) fn add_asset(
        &mut self,
        node: &Node,
        converter: &Converter,
        scope: &Scope,
    ) -> Result<(), Diagnostic> {
        let flags = (converter.flags)();
        let mut known = Vec::from_iter(flags.iter().flat_map(|it| &it.names).map(String::as_str));
        keys::of_an_asset().for_each(|key| known.push(key.name));
        let fields = node.fields(&format!("a key of a {} target", converter.kind), &known)?;
        self.add_files(fields, scope)?;
        self.add_relations(fields, scope)?;
        for (key, value) in node.entries()?.iter().filter(|(_, value)| !value.is_empty()) {
            let Some(flag) = flags.iter().find(|it| it.names.iter().any(|name| key.is(name)))
            else {
                continue;
            };
            let text = |word: Word| match flag.is_path {
                true => spelt(&scope.path(word).text),
                false => scope.filled(&word.text),
            };
            let key = Word { text: flag.names[0].clone(), spot: key.spot.clone() };
            self.options.retain(|earlier| earlier.key.text != key.text);
            self.options
                .push(Setting { key, values: value.words()?.into_iter().map(text).collect() });
        }
        for (condition, section) in fields.entries("when")? {
            match scope.conditions.holds(condition)? {
                true => self.add_asset(section, converter, scope)?,
                false => Self::default().add_asset(section, converter, scope)?,
            }
        }
        Ok(())
    }
}
