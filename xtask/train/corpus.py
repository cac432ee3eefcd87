"""Reads the training recordings and their phone timings."""

import gzip
import io
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

RATE = 16_000
STEP = 160  # samples in one 10 ms label
# The order is the order of the network's outputs, and of `Phone` in crates/speech.
PHONES = """SIL AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH
UH UW V W Y Z ZH""".split()  # noqa: SIM905 - a list would take forty lines
STATES = 3  # the start, middle and end of a phone
UNKNOWN = -100  # PyTorch leaves this label out of a loss

Span = tuple[float, float, str]


@dataclass
class Recording:
    name: str
    samples: NDArray[np.int16]
    spans: list[Span]

    @property
    def speaker(self) -> str:
        return speaker_of(self.name)

    @property
    def is_learner(self) -> bool:
        """Whether it is from speechocean762, whose labels fit less well than LibriSpeech's."""
        return self.name.startswith("so")

    def labels(self) -> NDArray[np.int8]:
        """For each 10 ms: the phone's state, the phone before, and the phone after."""
        labels = np.full((len(self.samples) // STEP + 1, 3), UNKNOWN, np.int8)
        ids = [PHONES.index(p) if p in PHONES else UNKNOWN for _, _, p in self.spans]
        for (start, end, _), before, phone, after in zip(self.spans, [0, *ids], ids, [*ids[1:], 0]):
            rows = labels[round(start * 100) : round(end * 100)]
            if phone == 0:
                rows[:, 0] = 0
            elif phone != UNKNOWN and len(rows):
                thirds = ((np.arange(len(rows)) + 0.5) * STATES / len(rows)).astype(int)
                rows[:, 0], rows[:, 1], rows[:, 2] = phone * STATES + thirds, before, after
        return labels


def speaker_of(name: str) -> str:
    return name.split("-")[0]


def is_held_out(name: str) -> bool:
    """One speaker in twelve is kept from the network, to choose settings on."""
    return zlib.crc32(speaker_of(name).encode()) % 12 == 0


def read_audio(
    archive: Path, is_wanted: Callable[[str], bool] = bool
) -> Iterator[tuple[str, NDArray[np.int16]]]:
    with tarfile.open(archive) as members:
        for member in members:
            name = Path(member.name).stem
            if is_wanted(name) and (file := members.extractfile(member)):
                samples, _ = soundfile.read(io.BytesIO(file.read()), dtype="int16")
                yield name, samples


def read_table(path: Path) -> Iterator[list[str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split("\t") for line in lines)


def read_spans(*tables: Path) -> dict[str, list[Span]]:
    spans: dict[str, list[Span]] = defaultdict(list)
    for table in tables:
        for name, start, end, phone in read_table(table):
            spans[name].append((float(start), float(end), phone))
    return spans


def read_recordings(
    data: Path, work: Path, is_wanted: Callable[[str], bool] = bool
) -> list[Recording]:
    """Every recording that has labels, whether given in `data` or made in `work`."""
    spans = read_spans(data / "phones.tsv.gz", work / "phones.tsv.gz")
    return [
        Recording(name, samples, spans[name])
        for archive in sorted(data.glob("*.tar"))
        for name, samples in read_audio(archive, is_wanted)
        if name in spans
    ]
