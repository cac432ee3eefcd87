//! Turns a document's nesting into rows that each say which row comes next.

use cuebake_script::{Element, Kind, Script};

use crate::table::RowKind;

/// Yarn's statements that a table cannot express by passing them on to the game.
const UNSUPPORTED: [&str; 9] =
    ["once", "endonce", "detour", "return", "declare", "enum", "case", "endenum", "call"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    End,
    Node(u32),
    /// By its index among the flow's jumps.
    Jump(u32),
}

/// What becomes one row.
pub struct Node<'a> {
    pub element: u32,
    pub conversation: u32,
    pub kind: RowKind,
    pub condition: &'a str,
    pub command: &'a str,
    /// `Next` and `Else`.
    pub exits: [Target; 2],
}

pub struct Conversation<'a> {
    pub name: &'a str,
    pub first: Option<u32>,
}

pub struct Problem {
    pub element: usize,
    pub message: String,
    pub remedy: &'static str,
}

#[derive(Default)]
pub struct Flow<'a> {
    pub nodes: Vec<Node<'a>>,
    pub conversations: Vec<Conversation<'a>>,
    /// The element, and the conversation that it names.
    pub jumps: Vec<(usize, &'a str)>,
    /// Directions and notes that stand by themselves: the node that carries each, and its element.
    pub asides: Vec<(u32, usize)>,
    pub problems: Vec<Problem>,
}

/// A node's exit that still needs somewhere to go.
type LooseEnd = (u32, usize);

/// A menu or an `<<if>>` that is still open.
struct Fork {
    is_menu: bool,
    depth: u8,
    element: usize,
    /// The last choice, or the last test unless an `<<else>>` has followed it.
    last: Option<u32>,
    /// Where its finished branches end.
    ends: Vec<LooseEnd>,
}

struct Builder<'a> {
    flow: Flow<'a>,
    element: usize,
    loose: Vec<LooseEnd>,
    forks: Vec<Fork>,
    /// Asides that wait for a line to belong to.
    asides: Vec<usize>,
}

/// Lines before the first heading are a conversation called `name`.
pub fn of<'a>(script: &'a Script, name: &'a str) -> Flow<'a> {
    let flow = Flow { nodes: Vec::with_capacity(script.elements.len()), ..Flow::default() };
    let mut builder =
        Builder { flow, element: 0, loose: Vec::new(), forks: Vec::new(), asides: Vec::new() };
    builder.flow.conversations.push(Conversation { name, first: None });
    for (index, element) in script.elements.iter().enumerate() {
        builder.element = index;
        builder.take(element);
    }
    builder.end_conversation();
    if !builder.asides.is_empty() {
        builder.node(RowKind::Note, "", "");
        builder.end_conversation();
    }
    builder.flow
}

impl<'a> Builder<'a> {
    fn take(&mut self, element: &'a Element) {
        if !matches!(element.kind, Kind::Direction | Kind::Note) {
            self.close_forks(|fork| {
                fork.depth > element.depth
                    || fork.depth == element.depth && fork.is_menu && element.kind != Kind::Choice
            });
        }
        let condition =
            self.condition(element.details.as_ref().map_or("", |details| &details.condition));
        let rows = self.flow.nodes.len();
        match element.kind {
            Kind::Direction | Kind::Note => return self.asides.push(self.element),
            Kind::Heading => {
                self.end_conversation();
                self.flow.conversations.push(Conversation { name: &element.text, first: None });
            }
            Kind::Line => drop(self.node(RowKind::Line, condition, "")),
            Kind::Choice => self.choice(element.depth, condition),
            Kind::Jump => self.jump(&element.text, condition),
            Kind::Command => self.command(element, condition),
        }
        // A comment on a heading or a jump has no row of its own to stand in.
        let has_remarks = element
            .details
            .as_ref()
            .is_some_and(|d| !(d.notes.is_empty() && d.direction.is_empty()));
        self.asides.extend((has_remarks && rows == self.flow.nodes.len()).then_some(self.element));
    }

    /// The expression in `if EXPRESSION`.
    fn condition(&mut self, text: &'a str) -> &'a str {
        match first_word(text) {
            ("if", "") => self
                .problem("this `if` has no condition".into(), "write one, as in <<if $has_pass>>"),
            ("if", expression) => return expression,
            ("once", _) => self.unsupported("once"),
            _ => return text,
        }
        ""
    }

    fn node(&mut self, kind: RowKind, condition: &'a str, command: &'a str) -> u32 {
        let (id, conversation) = (self.flow.nodes.len() as u32, self.flow.conversations.len() - 1);
        self.lead_to(Target::Node(id));
        let (element, exits) = (self.element as u32, [Target::End; 2]);
        self.flow.nodes.push(Node {
            element,
            conversation: conversation as u32,
            kind,
            condition,
            command,
            exits,
        });
        self.flow.conversations[conversation].first.get_or_insert(id);
        if kind.is_shown() {
            self.flow.asides.extend(self.asides.drain(..).map(|aside| (id, aside)));
        }
        self.loose.push((id, 0));
        id
    }

    fn lead_to(&mut self, target: Target) {
        self.loose
            .drain(..)
            .for_each(|(node, exit)| self.flow.nodes[node as usize].exits[exit] = target);
    }

    fn choice(&mut self, depth: u8, condition: &'a str) {
        let mut menu = self.forks.pop_if(|fork| fork.is_menu && fork.depth == depth);
        if let Some(menu) = &mut menu {
            self.next_branch(menu);
        }
        let last = Some(self.node(RowKind::Choice, condition, ""));
        let ends = menu.map(|menu| menu.ends).unwrap_or_default();
        self.forks.push(Fork { is_menu: true, depth, element: self.element, last, ends });
    }

    /// Sets the branch so far aside, and goes on from the fork's `Else`.
    fn next_branch(&mut self, fork: &mut Fork) {
        fork.ends.append(&mut self.loose);
        self.loose.extend(fork.last.take().map(|node| (node, 1)));
    }

    /// A jump is just the `Next` of what comes before it, unless it has a condition or nothing does.
    fn jump(&mut self, name: &'a str, condition: &'a str) {
        let target = Target::Jump(self.flow.jumps.len() as u32);
        self.flow.jumps.push((self.element, name));
        self.leave(target, condition, name);
    }

    fn leave(&mut self, target: Target, condition: &'a str, name: &'a str) {
        let is_first =
            self.flow.conversations.last().is_some_and(|conversation| conversation.first.is_none());
        let test = (!condition.is_empty()).then(|| self.node(RowKind::Branch, condition, ""));
        if is_first && test.is_none() {
            self.node(RowKind::Jump, "", name);
        }
        self.lead_to(target);
        self.loose.extend(test.map(|test| (test, 1)));
    }

    fn command(&mut self, element: &'a Element, condition: &'a str) {
        let (word, rest) = first_word(&element.text);
        let word = word.to_ascii_lowercase();
        match word.as_str() {
            "if" | "elseif" | "set" | "fire" | "on" | "jump" if rest.is_empty() => {
                self.problem(
                    format!("<<{word}>> is not complete"),
                    "write what it is about after that word",
                );
            }
            "if" => {
                let last = Some(self.node(RowKind::Branch, rest, ""));
                self.forks.push(Fork {
                    is_menu: false,
                    depth: element.depth,
                    element: self.element,
                    last,
                    ends: vec![],
                });
            }
            "elseif" | "else" | "endif" => {
                let is_open = |fork: &mut Fork| {
                    !fork.is_menu
                        && fork.depth == element.depth
                        && (word == "endif" || fork.last.is_some())
                };
                let Some(mut fork) = self.forks.pop_if(is_open) else {
                    return self.problem(
                        format!("this <<{word}>> belongs to no <<if>>"),
                        "put the <<if>> above it, indented as far",
                    );
                };
                self.next_branch(&mut fork);
                match (word.as_str(), first_word(rest)) {
                    ("endif", _) => return self.loose.append(&mut fork.ends),
                    ("else", ("if", test)) => {
                        fork.last = Some(self.node(RowKind::Branch, test, ""))
                    }
                    ("elseif", _) => fork.last = Some(self.node(RowKind::Branch, rest, "")),
                    _ => {}
                }
                self.forks.push(fork);
            }
            "jump" => self.jump(rest, condition),
            "stop" => self.leave(Target::End, condition, ""),
            "on" => {
                let (event, test) = first_word(rest);
                let test = self.condition(test);
                self.node(RowKind::On, if test.is_empty() { condition } else { test }, event);
            }
            "set" => drop(self.node(RowKind::Set, condition, rest)),
            "fire" => drop(self.node(RowKind::Fire, condition, rest)),
            word if UNSUPPORTED.contains(&word) => self.unsupported(word),
            _ => drop(self.node(RowKind::Command, condition, &element.text)),
        }
    }

    fn close_forks(&mut self, has_ended: impl Fn(&Fork) -> bool) {
        while let Some(mut fork) = self.forks.pop_if(|fork| has_ended(fork)) {
            self.loose.append(&mut fork.ends);
            if !fork.is_menu {
                let (message, remedy) = (
                    "this <<if>> is never closed".into(),
                    "end it with <<endif>>, indented as far",
                );
                self.flow.problems.push(Problem { element: fork.element, message, remedy });
            }
        }
    }

    /// Asides at the end stay with their conversation, unless it has no row: then it was a title.
    fn end_conversation(&mut self) {
        self.close_forks(|_| true);
        self.loose.clear();
        if self.flow.conversations.last().is_some_and(|conversation| conversation.first.is_some()) {
            let last = self.flow.nodes.len() as u32 - 1;
            self.flow.asides.extend(self.asides.drain(..).map(|aside| (last, aside)));
        }
    }

    fn unsupported(&mut self, word: &str) {
        self.problem(
            format!("<<{word}>> is not supported"),
            "use <<set>>, <<if>> and jumps, or a command of the game's own",
        );
    }

    fn problem(&mut self, message: String, remedy: &'static str) {
        self.flow.problems.push(Problem { element: self.element, message, remedy });
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find([' ', '\t', '(']).unwrap_or(text.len()));
    (word, rest.trim())
}
