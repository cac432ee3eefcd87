//! Turns a document's nesting into rows that each say which row comes next.

mod builder;
mod exits;
mod forks;

use cuebake_story::Kind;
use rustc_hash::FxHashMap;

use crate::logic::Logic;
use crate::problems::Problems;

/// Indexes into a node's exits.
pub const NEXT: usize = 0;
pub const ELSE: usize = 1;
/// Where a detour goes.
pub const AWAY: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    End,
    Node(u32),
    /// The start of a conversation of the project.
    Start(u32),
}

/// What becomes one row.
pub struct Node {
    pub element: u32,
    pub conversation: u32,
    pub kind: Kind,
    /// Of the rows that an element becomes, one has its notes and tags.
    pub has_details: bool,
    pub priority: u32,
    pub condition: Box<str>,
    pub command: Box<str>,
    pub exits: [Target; 3],
}

/// A menu whose every choice has a condition.
pub struct DoubtfulMenu {
    pub choices: Vec<u32>,
    /// The tests that it stands under, and whether each has held.
    pub guards: Vec<(u32, bool)>,
}

#[derive(Default)]
pub struct Flow {
    pub nodes: Vec<Node>,
    /// Directions and notes that stand by themselves: the node that carries each, and its element.
    pub asides: Vec<(u32, usize)>,
    /// By element: speaker, text and rich text as the table has them, where there are blanks.
    pub texts: FxHashMap<u32, [String; 3]>,
    pub doubtful_menus: Vec<DoubtfulMenu>,
}

/// A document, and one of its nodes.
pub type Address = (usize, u32);

pub struct Flows {
    pub documents: Vec<Flow>,
    /// By conversation. One with no rows has none.
    starts: Vec<Option<Address>>,
}

impl Flows {
    pub fn of(logic: &Logic, problems: &mut Problems) -> Self {
        let mut starts = Vec::new();
        let build = |document| {
            let mut builder = builder::Builder::new(logic, document, problems);
            for id in logic.outline.of_document(document) {
                starts.push(builder.conversation(id).map(|node| (document, node)));
            }
            builder.finish()
        };
        Self { documents: (0..logic.statements.len()).map(build).collect(), starts }
    }

    /// Where an exit of one of the document's nodes leads. `None` is the end.
    pub fn resolve(&self, document: usize, target: Target) -> Option<Address> {
        match target {
            Target::End => None,
            Target::Node(node) => Some((document, node)),
            Target::Start(conversation) => self.starts[conversation as usize],
        }
    }

    pub fn node(&self, (document, node): Address) -> &Node {
        &self.documents[document].nodes[node as usize]
    }

    pub fn nodes(&self) -> impl Iterator<Item = (Address, &Node)> {
        let documents = self.documents.iter().enumerate();
        documents.flat_map(|(document, flow)| {
            (0..).zip(&flow.nodes).map(move |(id, it)| ((document, id), it))
        })
    }
}
