use super::stories::{FERRY, rows};
use crate::map::{self, Entry, Role, Shape};

/// A card's entries, one a line.
fn outline(table: &str, name: &str) -> Vec<String> {
    let story = rows(table);
    let cards = map::read(&story, &[]);
    let describe = |entry: &Entry| {
        let arrow = entry.arrow.map(|arrow| format!(" {:?} {}", arrow.way, cards[arrow.to].name));
        let text = if matches!(entry.role, Role::Exit(_)) { "->" } else { &entry.text };
        let condition = format!(" [{}]", entry.condition).replace(" []", "");
        format!("{}{text}{condition}{}", "  ".repeat(entry.depth), arrow.unwrap_or_default())
    };
    cards.iter().find(|card| card.name == name).unwrap().entries.iter().map(describe).collect()
}

#[test]
fn choices_nest_and_carry_their_own_arrows_and_conditions() {
    let expected = [
        "Pay the fare [if $coins >= $fare] Jump Crossing",
        "Try the dice table [once]",
        "  -> Detour Dice",
        "  -> Jump Jetty",
        "Bargain",
        "  Offer to row [if visited(Dice)]",
        "  Promise to pay tomorrow",
        "  -> Jump Crossing",
    ];
    assert_eq!(outline(FERRY, "Jetty"), expected);
}

#[test]
fn a_detour_returns_where_another_conversation_ends() {
    assert_eq!(outline(FERRY, "River"), ["one of 2", "return"]);
    assert_eq!(outline(FERRY, "Bark.1"), ["end"]);
}

#[test]
fn events_lead_from_where_they_are_fired_to_what_answers_them() {
    assert_eq!(outline(FERRY, "Crossing").last().unwrap(), "-> Event end of Crossing");
    assert_eq!(outline(FERRY, "end of Crossing"), ["-> Event Landing"]);
    assert_eq!(outline(FERRY, "theft"), ["-> [if $coins > $fare] Event Pursuit"]);
}

#[test]
fn a_group_picks_among_its_members() {
    assert_eq!(
        outline(FERRY, "Bark"),
        ["one of 2", "  -> [if $angry] Pick Bark.1", "  -> Pick Bark.2"]
    );
}

#[test]
fn a_jump_in_an_else_says_when_it_is_taken() {
    let table = "A/1 branch /2 B/1 | | $x \n A/2 line /3 \n A/3 choice - /4 | Yes \n A/4 choice | No \n B/1 line";
    assert_eq!(outline(table, "A").last().unwrap(), "-> [otherwise] Jump B");
}

#[test]
fn other_documents_appear_only_where_an_arrow_reaches_them() {
    let own = rows(
        "A/1 fire /2 | bell \n A/2 detour /3 | B/1 \n A/3 detour /4 | Lost \n A/4 jump | $where",
    );
    let others = rows("B/1 line \n C/0 on /1 | bell \n C/1 line \n D/0 on /1 | horn \n D/1 line");
    let cards = map::read(&own, &others);
    let shown: Vec<_> = cards.iter().map(|card| (card.name.as_str(), card.shape)).collect();
    let expected = [
        ("A", Shape::Conversation),
        ("bell", Shape::Event),
        ("B", Shape::Elsewhere),
        ("Lost", Shape::Missing),
        ("{$where}", Shape::Computed),
        ("C", Shape::Elsewhere),
    ];
    assert_eq!(shown, expected);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let table: String = (0..30_000).map(|id| format!("A/{id} choice /{} | On\n", id + 1)).collect();
    let story = rows(&table);
    assert_eq!(map::read(&story, &[])[0].entries.len(), 30_000);
}
