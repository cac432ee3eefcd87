//! The slips that a reader reports and reads past.

use crate::limits::MAX_DEPTH;

#[derive(Clone, PartialEq, Eq)]
pub struct Wording {
    pub message: String,
    pub remedy: String,
    /// What to point at in the line.
    pub marks: String,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Problem {
    UnclosedCommand,
    EmptyCommand,
    BuriedCondition,
    TwoConditions,
    UnclosedComment,
    NamelessJump,
    WordlessChoice,
    TooDeep,
    WordlessArrow,
    EmptyBody,
    UnclosedExpression,
    BuriedTag,
    CommandAfterWords,
    TwoIds,
    BodilessNode,
    UntitledNode,
    NodeInNode,
    UnendedNode,
    OutsideNode,
    WordyDepth,
    /// One that names something in the document.
    Worded(Box<Wording>),
}

impl Problem {
    pub fn wording(self) -> Wording {
        let (message, remedy, marks) = match self {
            Self::UnclosedCommand => ("this << is never closed", "end the command with >>", "<<"),
            Self::EmptyCommand => (
                "there is nothing between << and >>",
                "write a command there, or remove them",
                "<<",
            ),
            Self::BuriedCondition => (
                "a condition stands in the middle of a line",
                "move it to the end of the line, or give it a line of its own",
                "<<",
            ),
            Self::TwoConditions => {
                ("this line has two conditions", "join them, as in <<if $a and $b>>", "<<")
            }
            Self::UnclosedComment => {
                ("this comment is never closed", "end the comment with -->", "<!--")
            }
            Self::NamelessJump => {
                ("this arrow points at nothing", "write the name of a heading after it", "->")
            }
            Self::WordlessChoice => {
                ("this choice has no words", "write what the player picks after the bullet", "")
            }
            Self::WordlessArrow => {
                ("there are no words after this arrow", "write the line after the arrow", "")
            }
            Self::EmptyBody => (
                "this indented line is empty",
                "write what follows the option there, or remove the line's spaces",
                "",
            ),
            Self::UnclosedExpression => (
                "this { is never closed",
                "end the expression with }, or write \\{ for a plain brace",
                "{",
            ),
            Self::BuriedTag => (
                "a # stands among the words of a line",
                "move the tag to the end of the line, or write \\# for a plain #",
                "#",
            ),
            Self::CommandAfterWords => (
                "a command follows the words of a line",
                "give the command a line of its own",
                "<<",
            ),
            Self::TwoIds => (
                "this line has two IDs",
                "keep the one that its recordings and translations use",
                "#line:",
            ),
            Self::BodilessNode => {
                ("this node has no body", "put --- below its headers, then its lines, then ===", "")
            }
            Self::UntitledNode => (
                "this node has no title",
                "write a line such as \"title: Start\" above its ---",
                "",
            ),
            Self::NodeInNode => (
                "the node above this one has no === at its end",
                "put === on a line above this node's headers",
                "",
            ),
            Self::UnendedNode => {
                ("this node has no === at its end", "put === below its last line", "")
            }
            Self::OutsideNode => (
                "this line is outside any node",
                "start a node with \"title: Start\" and ---, and end it with ===",
                "",
            ),
            Self::WordyDepth => (
                "this row's depth is not a whole number",
                "write how many choices the row lies under, or leave the cell empty",
                "",
            ),
            Self::TooDeep => (
                &*format!("choices are nested more than {MAX_DEPTH} deep"),
                "move this part under its own heading, and jump to it",
                "",
            ),
            Self::Worded(wording) => return *wording,
        };
        Wording { message: message.to_owned(), remedy: remedy.to_owned(), marks: marks.to_owned() }
    }
}
