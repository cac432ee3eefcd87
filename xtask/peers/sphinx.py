"""Prints the seconds of speech in a folder, and the CPU seconds that PocketSphinx needs for them.

Only decoding is timed: not starting Python, loading the model or reading the files.
"""

import sys
import time
from pathlib import Path

import soundfile
from pocketsphinx import Decoder

RATE = 16_000


def main(folder: Path) -> None:
    recordings = [soundfile.read(path, dtype="int16")[0] for path in sorted(folder.glob("*.flac"))]
    decoder = Decoder(samprate=RATE, loglevel="FATAL")
    start = time.process_time()
    for samples in recordings:
        decoder.start_utt()
        decoder.process_raw(samples.tobytes(), full_utt=True)
        decoder.end_utt()
    print([sum(map(len, recordings)) / RATE, time.process_time() - start])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
