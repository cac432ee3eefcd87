"""Lays the held-out speakers out as `dev/` is laid out, so that settings can be chosen on them."""

import sys
from collections import Counter
from pathlib import Path

import soundfile
from corpus import PHONES, RATE, is_held_out, read_recordings, read_table

MOST_FROM_A_SPEAKER = 25


def main(data: Path, work: Path) -> None:
    folder = work / "held-out"
    folder.mkdir(exist_ok=True)
    transcripts = {name: text for name, text in read_table(data / "transcripts.tsv.gz")}
    taken: Counter[str] = Counter()
    for recording in read_recordings(data, work, is_held_out):
        is_known = all(phone in PHONES for _, _, phone in recording.spans)
        if is_known and not recording.is_learner and taken[recording.speaker] < MOST_FROM_A_SPEAKER:
            taken[recording.speaker] += 1
            stem = folder / recording.name
            samples = recording.samples[: round(recording.spans[-1][1] * RATE)]
            soundfile.write(f"{stem}.flac", samples, RATE)
            rows = (f"{start:.2f}\t{end:.2f}\t{phone}\n" for start, end, phone in recording.spans)
            Path(f"{stem}.phones.tsv").write_text("".join(rows))
            if recording.name in transcripts:
                Path(f"{stem}.txt").write_text(transcripts[recording.name] + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
