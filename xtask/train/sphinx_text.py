"""Makes up English text from PocketSphinx's model of which word follows which.

The file is a trie of words, pairs and triples, each keyed by its newest word first, and packed in
bits. PocketSphinx's own converter crashes on it, so it is read here.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pocketsphinx
from ngrams import Floats, Integers

MAGIC = b"Trie Language Model\3"
LOG_BASE = 1.0001
BINS = 1 << 16  # a pair's or triple's log chance is a place in a table of this size
WORD = np.dtype([("log_chance", "<f4"), ("backoff", "<f4"), ("first_pair", "<u4")])


class Followers:
    """The words that the model lists after each context."""

    def __init__(self, contexts: Integers, words: Integers, log_chances: Floats) -> None:
        order = contexts.argsort(kind="stable")
        self.contexts, self.words = contexts[order], words[order]
        self.sums = np.append(0, (LOG_BASE ** log_chances[order].astype(np.float64)).cumsum())

    def draw(self, contexts: Integers, otherwise: Integers, dice: Floats) -> Integers:
        """Takes `otherwise` as often as the listed words leave room for others."""
        first, end = (self.contexts.searchsorted(contexts + more) for more in (0, 1))
        drawn = self.sums.searchsorted(self.sums[first] + dice, "right") - 1
        return np.where(drawn < end, self.words[drawn.clip(max=len(self.words) - 1)], otherwise)


@dataclass
class Model:
    words: list[str]
    by_length: list[Followers]  # of the context


def unpack(data: bytes, start: int, rows: int, widths: list[int]) -> tuple[list[Integers], int]:
    """The columns of a table whose cells are so many bits wide, and where it ends."""
    end = start + ((rows + 1) * sum(widths) + 7) // 8 + 8
    at_each_byte = np.ndarray(end - start - 7, "<i8", data, start, (1,))
    columns, bits = [], np.arange(rows + 1) * sum(widths)
    for width in widths:
        columns.append(at_each_byte[bits >> 3] >> (bits & 7) & (1 << width) - 1)
        bits += width
    return columns, end


def parents(first_children: Integers) -> Integers:
    return np.repeat(np.arange(len(first_children) - 1), np.diff(first_children))


def read_model(path: Path) -> Model:
    data = path.read_bytes()
    assert data.startswith(MAGIC)
    count, pairs, triples = map(int, np.frombuffer(data, "<u4", 3, len(MAGIC)))
    place = len(MAGIC) + 4 * 4
    pair_bins, _, triple_bins = np.frombuffer(data, "<f4", 3 * BINS, place).reshape(3, BINS)
    place += 4 * 3 * BINS
    singles = np.frombuffer(data, WORD, count + 1, place)
    place += singles.nbytes
    widths = [count.bit_length(), 16, 16, triples.bit_length()]
    (before, _, pair_bin, first_triple), place = unpack(data, place, pairs, widths)
    (oldest, triple_bin), place = unpack(data, place, triples, widths[:2])

    newest = parents(singles["first_pair"].astype(np.int64))
    pair = parents(first_triple[: len(newest) + 1])
    two_before = oldest[: len(pair)] * count + before[pair]
    by_length = [
        Followers(np.zeros(count, np.int64), np.arange(count), singles["log_chance"][:count]),
        Followers(before[: len(newest)], newest, pair_bins[pair_bin[: len(newest)]]),
        Followers(two_before, newest[pair], triple_bins[triple_bin[: len(pair)]]),
    ]
    return Model(data[place + 4 :].decode().split("\0")[:count], by_length)


def sentences(streams: int, words_each: int) -> list[list[str]]:
    """The same ones every time."""
    model = read_model(Path(pocketsphinx.get_model_path("en-us/en-us.lm.bin")))
    start, end = model.words.index("<s>"), model.words.index("</s>")
    random, count = np.random.default_rng(1), len(model.words)
    history = [np.full(streams, start)] * 2
    for _ in range(words_each):
        drawn, contexts = (
            history[0],
            [0 * history[0], history[-1], history[-2] * count + history[-1]],
        )
        for followers, context in zip(model.by_length, contexts):
            drawn = followers.draw(context, drawn, random.random(streams))
        history.append(np.where(drawn == end, start, drawn))
    texts = (" ".join(model.words[word] for word in stream) for stream in np.array(history).T)
    return [part.split() for text in texts for part in text.split("<s>") if part.strip()]
