"""Trains the network further, and writes it for crates/speech.

Usage: train.py STEPS DATA WORK PHONEMES MODEL. PHONEMES is the program that pronounces texts, and
MODEL the folder with `network.bin`. An interrupted run goes on from its last checkpoint.
"""

import sys
import time
from pathlib import Path

import torch
from augment import Batches
from corpus import Recording, read_recordings, read_spans, write_spans
from export import export
from fit import Trainer
from holdout import lay_out
from label import label_by_ear, label_by_text
from network import Network
from objective import report
from seed import read_network
from spelling import pronounce

BATCH = 7200  # 10 ms steps
CHECKPOINT_EVERY = 50


def label(network: Network, recordings: list[Recording], program: Path, table: Path) -> None:
    """Times the phones of the recordings that came with no timings."""
    if not table.exists():
        untimed = [r for r in recordings if not r.is_read_english]
        spans = {r.name: r.spans for r in recordings if r.is_read_english}
        spans |= label_by_ear(network, [r for r in recordings if not r.text])
        write_spans(table, spans | label_by_text(network, pronounce(untimed, program)))
    spans = read_spans(table)
    for recording in recordings:
        recording.spans = spans[recording.name]


def main(steps: int, data: Path, work: Path, program: Path, model: Path) -> None:
    torch.set_num_threads(1)  # more would change the order of sums
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    recordings = read_recordings(data, work)
    checkpoint, labels = work / "checkpoint.pt", work / "labels.tsv.gz"
    trainer = Trainer(read_network(model / "network.bin").eval())
    if checkpoint.exists():
        trainer.load(checkpoint)
    label(trainer.network, recordings, program, labels)
    lay_out(recordings, work / "held-out")

    labelled = [recording for recording in recordings if recording.spans]
    unheard = Batches([r for r in labelled if r.is_held_out], seed=0)
    validation = [unheard.draw(BATCH) for _ in range(10)]
    print("before:", report(trainer.network, validation), flush=True)
    batches = Batches([r for r in labelled if not r.is_held_out], seed=trainer.steps + 1)
    while trainer.steps < steps:
        error = trainer.step(batches.draw(BATCH), trainer.steps / steps)
        if trainer.steps % CHECKPOINT_EVERY == 0:
            trainer.save(checkpoint)
            minutes = time.process_time() / 60
            print(f"step {trainer.steps}, {minutes:.1f} min: loss {error:.3f}", flush=True)
    print("after:", report(trainer.network, validation), flush=True)
    export(trainer.network, model)
    checkpoint.unlink(missing_ok=True)
    labels.unlink()


if __name__ == "__main__":
    main(int(sys.argv[1]), *map(Path, sys.argv[2:6]))
