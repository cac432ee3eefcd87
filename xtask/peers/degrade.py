"""Writes a folder of speech again with noise, in a room, and with both.

The room is simulated by pyroomacoustics, and shares nothing with the echoes used in training.
"""

import sys
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile
from numpy.typing import NDArray
from scipy.signal import fftconvolve

RATE = 16_000
NOISE_DECIBELS = 15
REVERBERATION_SECONDS = 0.5
ROOM = [6.0, 5.0, 3.0]
SPEAKER, MICROPHONE = [2.0, 2.1, 1.6], [2.9, 2.5, 1.4]  # a metre apart

Samples = NDArray[np.float64]


def room_response() -> Samples:
    """Starts at the direct sound, so that the labels still fit."""
    absorption, order = pyroomacoustics.inverse_sabine(REVERBERATION_SECONDS, ROOM)
    walls = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(ROOM, fs=RATE, materials=walls, max_order=order)
    room.add_source(SPEAKER)
    room.add_microphone(MICROPHONE)
    room.compute_rir()
    response: Samples = room.rir[0][0]
    return response[max(0, int(np.abs(response).argmax()) - 8) :]


def with_pink_noise(samples: Samples, random: np.random.Generator) -> Samples:
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    spectrum = np.fft.rfft(random.standard_normal(len(samples))) / np.sqrt(np.maximum(hertz, 50))
    noise = np.fft.irfft(spectrum, len(samples))
    noisy: Samples = samples + noise * samples.std() / noise.std() * 10 ** (-NOISE_DECIBELS / 20)
    return noisy


def main(source: Path, out: Path) -> None:
    random, response = np.random.default_rng(1), room_response()
    for path in sorted(source.glob("*.flac")):
        dry, _ = soundfile.read(path)
        wet = fftconvolve(dry, response)[: len(dry)]
        noisy, both = with_pink_noise(dry, random), with_pink_noise(wet, random)
        for name, samples in [("noise", noisy), ("room", wet), ("noise-and-room", both)]:
            (out / name).mkdir(exist_ok=True)
            soundfile.write(out / name / path.name, 0.7 * samples / np.abs(samples).max(), RATE)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
