"""Writes a folder of speech again with noise, in two rooms, and with both.

The rooms are simulated by pyroomacoustics, and share nothing with the echoes used in training.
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
# Size, reverberation time in seconds, and metres from the mouth to the microphone.
ROOMS = {"small-room": ([4.0, 3.5, 2.6], 0.3, 0.4), "live-room": ([6.0, 5.0, 3.0], 0.5, 1.0)}
MOUTH, TOWARDS_MICROPHONE = np.array([2.0, 2.1, 1.6]), np.array([0.9, 0.4, -0.2])

Samples = NDArray[np.float64]


def room_response(size: list[float], seconds: float, distance: float) -> Samples:
    """Starts at the direct sound, so that the labels still fit."""
    absorption, order = pyroomacoustics.inverse_sabine(seconds, size)
    walls = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(size, fs=RATE, materials=walls, max_order=order)
    room.add_source(MOUTH)
    room.add_microphone(MOUTH + TOWARDS_MICROPHONE * distance)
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
    random = np.random.default_rng(1)
    responses = {name: room_response(*room) for name, room in ROOMS.items()}
    for path in sorted(source.glob("*.flac")):
        dry, _ = soundfile.read(path)
        versions = {"noise": with_pink_noise(dry, random)}
        for name, response in responses.items():
            versions[name] = fftconvolve(dry, response)[: len(dry)]
            versions[f"{name}-and-noise"] = with_pink_noise(versions[name], random)
        for name, samples in versions.items():
            (out / name).mkdir(exist_ok=True)
            soundfile.write(out / name / path.name, 0.7 * samples / np.abs(samples).max(), RATE)
            if (text := path.with_suffix(".txt")).exists():
                (out / name / text.name).symlink_to(text.resolve())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
