"""Learns which phone follows which in English, for crates/speech/src/english/sequences.rs.

Usage: sequences.py TATOEBA OUT. TATOEBA is a gzipped TSV whose last column is English sentences.
"""

import gzip
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import sphinx_text
from ngrams import EDGE, Automaton, learn
from pronunciations import Dictionary, read_dictionary

ORDER = 8
ARCS = 200_000
STREAMS, WORDS_EACH = 40_000, 100  # of made-up text
PAUSES = 0.02  # people also pause where there is no punctuation: after this share of words
LEADS_ON, IS_LAST = 1 << 6, 1 << 7


def clauses(tatoeba: Path) -> Iterator[list[str]]:
    with gzip.open(tatoeba, "rt", encoding="utf-8") as lines:
        sentences = {line.rpartition("\t")[2].lower().replace("’", "'") for line in lines}
    for sentence in sorted(sentences):
        yield from (re.findall(r"[\w']+", part) for part in re.split(r"[,.;:!?]", sentence))


def phrases(texts: list[list[str]], dictionary: Dictionary) -> Iterator[list[int]]:
    """The tokens between two pauses. A phone's token is its number plus that of silence."""
    chance = random.Random(1)
    for words in texts:
        if all(word in dictionary for word in words):
            phrase: list[int] = []
            for word in words:
                phrase += (EDGE + phone for phone in chance.choice(dictionary[word]))
                if chance.random() < PAUSES:
                    yield phrase
                    phrase = []
            if phrase:
                yield phrase


def pack(automaton: Automaton) -> bytes:
    """The layout is described in crates/speech/src/english/sequences.rs."""
    packed, states_made = bytearray(), 1
    for (first, _, backoff), (end, _, _) in zip(automaton.states, automaton.states[1:]):
        packed.append(backoff)
        for token, cost, state in automaton.arcs[first:end]:
            packed += bytes([token - EDGE | LEADS_ON * (state == states_made), cost])
            states_made += state == states_made
        packed[-2] |= IS_LAST
    assert states_made == len(automaton.states) - 1
    return bytes(packed)


def main(tatoeba: Path, out: Path) -> None:
    texts = [*sphinx_text.sentences(STREAMS, WORDS_EACH), *clauses(tatoeba)]
    spoken = list(phrases(texts, read_dictionary()))
    print(f"{sum(map(len, spoken))} phones in {len(spoken)} phrases")
    (out / "sequences.bin").write_bytes(pack(learn(spoken, ORDER, ARCS)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
