"""All of JMdict as an Anki deck, the way a script would make it: `genanki_deck.py JMDICT OUT`."""

import gzip
import html
import sys

import genanki
from lxml import etree

TEMPLATE = {"name": "Card", "qfmt": "{{Word}}", "afmt": "{{Reading}}<br>{{Meaning}}"}
FIELDS = [{"name": name} for name in ["Word", "Reading", "Meaning"]]


def main(jmdict: str, out: str) -> None:
    model = genanki.Model(1, "Word", fields=FIELDS, templates=[TEMPLATE])
    deck = genanki.Deck(2, "JMdict")
    with gzip.open(jmdict) as source:
        for _, entry in etree.iterparse(source, tag="entry", resolve_entities=True):
            reading = entry.findtext("r_ele/reb")
            senses = [
                ", ".join(part.text for part in sense.iterfind("pos"))
                + ": "
                + "; ".join(gloss.text for gloss in sense.iterfind("gloss"))
                for sense in entry.iterfind("sense")
            ]
            meaning = "<br>".join(map(html.escape, senses))
            fields = [entry.findtext("k_ele/keb") or reading, reading, meaning]
            deck.add_note(genanki.Note(model, fields, guid=entry.findtext("ent_seq")))
            entry.clear()
    genanki.Package(deck).write_to_file(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
