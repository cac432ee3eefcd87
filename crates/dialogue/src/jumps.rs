//! Finds the conversation that a jump names.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::flow::Flow;
use crate::project::{Document, document_name};

const MOST_SUGGESTIONS: usize = 50;

/// A document, and its node at which a conversation starts; `None` ends the dialogue.
pub type Landing = Option<(usize, u32)>;

pub struct Directory<'a> {
    documents: &'a [Document],
    flows: &'a [Flow<'a>],
    /// By plain name: each document and conversation that has it, in order.
    places: FxHashMap<String, Vec<(usize, usize)>>,
    suggestions: std::cell::Cell<usize>,
}

/// Neither letter case nor punctuation counts, so that a link's `#old-yard` finds "Old yard".
fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl<'a> Directory<'a> {
    pub fn new(documents: &'a [Document], flows: &'a [Flow<'a>]) -> Self {
        let mut places = FxHashMap::<String, Vec<_>>::default();
        for (document, flow) in flows.iter().enumerate() {
            let named = flow
                .conversations
                .iter()
                .enumerate()
                .filter(|(index, c)| *index > 0 || c.first.is_some());
            named.for_each(|(index, conversation)| {
                places.entry(plain(conversation.name)).or_default().push((document, index))
            });
        }
        Self { documents, flows, places, suggestions: Default::default() }
    }

    /// Looks in the jump's own document first. The error is a message and a remedy.
    pub fn find(&self, from: usize, target: &str) -> Result<Landing, (String, String)> {
        let linked = target.split_once('#').and_then(|(file, name)| {
            let file = document_name(Path::new(file));
            Some((
                self.documents
                    .iter()
                    .position(|document| document.name.eq_ignore_ascii_case(&file))?,
                name,
            ))
        });
        let (home, name) = linked.unwrap_or((from, target));
        if name.is_empty() {
            return Ok((!self.flows[home].nodes.is_empty()).then_some((home, 0)));
        }
        let all = self.places.get(&plain(name)).map_or(&[][..], Vec::as_slice);
        let own = &all[all.partition_point(|place| place.0 < home)
            ..all.partition_point(|place| place.0 <= home)];
        match if own.is_empty() && linked.is_none() { all } else { own } {
            [] if ["end", "done", "stop"].contains(&plain(name).as_str()) => Ok(None),
            [] => Err((format!("no conversation is called \"{target}\""), self.suggest(name))),
            &[(document, index)] => {
                Ok(self.flows[document].conversations[index].first.map(|node| (document, node)))
            }
            several => Err((
                format!("{} conversations are called \"{name}\"", several.len()),
                "rename all but one of them".into(),
            )),
        }
    }

    /// Each suggestion looks at every name, so only the first few jumps get one.
    fn suggest(&self, name: &str) -> String {
        let (wanted, may_look) =
            (plain(name), self.suggestions.replace(self.suggestions.get() + 1) < MOST_SUGGESTIONS);
        let distances = self
            .places
            .iter()
            .take_while(|_| may_look)
            .map(|(known, places)| (strsim::osa_distance(known, &wanted), places[0]));
        match distances
            .min()
            .filter(|(distance, _)| *distance <= wanted.chars().count().div_ceil(4))
        {
            Some((_, (document, index))) => {
                format!("did you mean \"{}\"?", self.flows[document].conversations[index].name)
            }
            None => {
                "add a heading of that name; if it is in another document, pass the whole folder"
                    .into()
            }
        }
    }
}
