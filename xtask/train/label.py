"""Labels the unlabelled recordings, which hold most of the corpus's native speakers.

wav2vec 2.0 writes down the words and PocketSphinx aligns them. Neither is part of the product.
"""

import gzip
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from corpus import RATE, Span, read_audio
from numpy.typing import NDArray
from pocketsphinx import Decoder
from transformers import Wav2Vec2ForCTC, Wav2Vec2Processor

TRANSCRIBER = "facebook/wav2vec2-base-960h"


def transcribe(archive: Path) -> Iterator[tuple[str, NDArray[np.int16], str]]:
    processor = Wav2Vec2Processor.from_pretrained(TRANSCRIBER)
    model = Wav2Vec2ForCTC.from_pretrained(TRANSCRIBER).eval()
    for name, samples in read_audio(archive):
        heard = processor(samples / 32768, sampling_rate=RATE, return_tensors="pt").input_values
        with torch.inference_mode():
            letters = model(heard).logits.argmax(-1)
        yield name, samples, processor.batch_decode(letters)[0]


def align(aligner: Decoder, samples: NDArray[np.int16], text: str) -> list[Span]:
    """Phone timings, with `SPN` over each word that the dictionary lacks."""

    def listen() -> None:
        aligner.start_utt()
        aligner.process_raw(samples.tobytes(), full_utt=True)
        aligner.end_utt()

    words = text.lower().split()
    for word in words:
        if not aligner.lookup_word(word) and not aligner.lookup_word(f"_{word}"):
            aligner.add_word(f"_{word}", " ".join(["+SPN+"] * max(1, len(word) // 2)), True)
    aligner.set_align_text(" ".join(w if aligner.lookup_word(w) else f"_{w}" for w in words))
    listen()
    aligner.set_alignment()
    listen()
    return [
        (phone.start / 100, (phone.start + phone.duration) / 100, phone.name.strip("+"))
        for word in aligner.get_alignment()
        for phone in word
    ]


def main(data: Path, work: Path) -> None:
    torch.set_num_threads(1)
    aligner = Decoder(samprate=RATE, lm=None, bestpath=False, loglevel="FATAL")
    rows = []
    for name, samples, text in transcribe(data / "unlabelled.tar"):
        try:
            spans = align(aligner, samples, text)
        except RuntimeError as error:
            print(f"{name}: left out: {error}", flush=True)
            continue
        print(f"{name}: {text}", flush=True)
        rows += [f"{name}\t{start:.2f}\t{end:.2f}\t{phone}\n" for start, end, phone in spans]
    (work / "phones.tsv.gz").write_bytes(gzip.compress("".join(rows).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
