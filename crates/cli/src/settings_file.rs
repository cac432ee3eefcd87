//! Reads a `tool.yaml`: for each command, its flags by their long names.

use std::fmt;
use std::fs::File;
use std::marker::PhantomData;
use std::path::Path;

use cuebake_job::{Diagnostic, decode_text};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess};
use serde_json::Value;
use serde_saphyr::{Location, Spanned, UserMessageFormatter};

pub const NAME: &str = "tool.yaml";
const VERSION: u64 = 1;
const SIZE_LIMIT: u64 = 1024 * 1024;
const SECTIONS: [&str; 5] = ["lipsync", "dialogue", "cards", "bake", "version"];
const EXAMPLE: &str = "write settings as in `lipsync: {fps: 60, format: [txt, png]}`";

pub struct Setting {
    /// In lower case, with hyphens.
    pub key: String,
    /// As it would be typed after the flag; a list has several.
    pub values: Vec<String>,
    /// Points at the setting, and lacks only its message.
    at: Diagnostic,
}

impl Setting {
    pub fn error(&self, message: String, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic { message, ..self.at.clone() }.remedy(remedy)
    }
}

/// The settings under `command`. Those of other commands are left for them to judge.
pub fn read(path: &Path, command: &str) -> Result<Vec<Setting>, Diagnostic> {
    let file = File::open(path).map_err(|error| Diagnostic::cannot_read(path, &error))?;
    let text = decode_text(path, file, SIZE_LIMIT)?;
    let lines: Vec<&str> = text.lines().collect();
    let error_at = |location: Location, message: String| {
        let line = (location.line() as usize).max(1);
        let quoted = lines.get(line - 1).copied().unwrap_or_default();
        Diagnostic::error(path, message).at(line, (location.column() as usize).max(1), quoted)
    };
    let sections: Option<Mapping<Section>> = serde_saphyr::from_str(&text).map_err(|error| {
        let message = error.without_snippet().render_with_formatter(&UserMessageFormatter);
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        error_at(error.location().unwrap_or(Location::UNKNOWN), message.into())
            .remedy(format!("indent with spaces, put a space after each colon, and {EXAMPLE}"))
    })?;

    let sections = sections.map(|mapping| mapping.0).unwrap_or_default();
    // The version comes first, since a newer file may be wrong in any other way.
    let (versions, others): (Vec<_>, Vec<_>) =
        sections.into_iter().partition(|(key, _)| plain(key) == "version");
    let mut settings = Vec::new();
    for (key, section) in versions.into_iter().chain(others) {
        let fail = |message: String| Err(error_at(key.referenced, message));
        match (plain(&key).as_str(), section) {
            ("version", Section::Number(VERSION)) => {}
            ("version", _) => {
                let message = format!("this cuebake reads only version {VERSION} of {NAME}");
                return fail(message).map_err(|error| error.remedy("update cuebake"));
            }
            (name, _) if !SECTIONS.contains(&name) => {
                let remedy = format!(
                    "{}; {EXAMPLE}",
                    cuebake_job::suggest(name, SECTIONS).trim_end_matches('?')
                );
                return fail(format!("`{}` is not a command", key.value))
                    .map_err(|e| e.remedy(remedy));
            }
            (name, Section::Settings(mapping)) if name == command => {
                for (key, value) in mapping.0 {
                    let at = error_at(key.referenced, String::new());
                    let mut setting = Setting { key: plain(&key), values: Vec::new(), at };
                    setting.values = as_typed(value).ok_or_else(|| {
                        setting.error(
                            format!("`{}` needs a value, or a list of values", key.value),
                            EXAMPLE,
                        )
                    })?;
                    settings.push(setting);
                }
            }
            (name, Section::Number(_)) if name == command => {
                return fail(format!("`{name}` needs settings by name"))
                    .map_err(|e| e.remedy(EXAMPLE));
            }
            _ => {}
        }
    }
    Ok(settings)
}

fn plain(key: &Spanned<String>) -> String {
    key.value.trim_start_matches('-').to_lowercase().replace('_', "-")
}

fn as_typed(value: Value) -> Option<Vec<String>> {
    let scalar = |value| match value {
        Value::String(text) => Some(text),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    };
    match value {
        Value::Array(values) if !values.is_empty() => values.into_iter().map(scalar).collect(),
        value => scalar(value).map(|text| vec![text]),
    }
}

/// A mapping that remembers where its keys stand.
struct Mapping<T>(Vec<(Spanned<String>, T)>);

enum Section {
    Empty,
    Number(u64),
    Settings(Mapping<Value>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Mapping<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MappingVisitor(PhantomData))
    }
}

struct MappingVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for MappingVisitor<T> {
    type Value = Mapping<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("settings by name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Mapping)
    }
}

// Written out because an untagged enum would lose the places of the keys.
impl<'de> Deserialize<'de> for Section {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SectionVisitor)
    }
}

struct SectionVisitor;

impl<'de> de::Visitor<'de> for SectionVisitor {
    type Value = Section;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("settings by name")
    }

    fn visit_unit<E>(self) -> Result<Section, E> {
        Ok(Section::Empty)
    }

    fn visit_u64<E>(self, number: u64) -> Result<Section, E> {
        Ok(Section::Number(number))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Section, A::Error> {
        MappingVisitor(PhantomData).visit_map(map).map(Section::Settings)
    }
}
