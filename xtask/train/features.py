"""Log-mel features. crates/speech/src/features.rs computes the same ones."""

import numpy as np
import torch
from corpus import RATE, STEP
from torch import Tensor

WINDOW = 400
FFT = 512
BINS = FFT // 2 + 1
BANDS = 40
LOWEST, HIGHEST = 60.0, 7600.0
FLOOR = 1e-6  # of the loud bands' power: digital silence then looks like a quiet room
SCALE = 0.25  # brings the features near unit variance


def power_spectra(samples: Tensor, step: int = STEP) -> Tensor:
    """One row a step, from a window centred on that step's middle."""
    before = (WINDOW - step) // 2
    frames = torch.nn.functional.pad(samples, (before, WINDOW)).unfold(0, WINDOW, step)
    frames = frames[: -(-len(samples) // step)] * torch.hann_window(WINDOW)
    spectra = torch.fft.rfft(frames, FFT)
    return spectra.real.square() + spectra.imag.square()


def mel_filters(warp: float = 1.0) -> Tensor:
    """Triangles, even on the mel scale. A warp above 1 hears the voice as a smaller speaker's."""
    edges = np.linspace(np.log1p(LOWEST / 700), np.log1p(HIGHEST / 700), BANDS + 2)
    hertz = np.arange(BINS) * RATE / FFT
    knee = 4800.0
    warped = np.interp(hertz, [0, knee, RATE / 2], [0, knee * warp, RATE / 2])
    distance = np.abs(np.log1p(warped / 700)[:, None] - edges[1:-1]) / (edges[1] - edges[0])
    return torch.from_numpy(np.maximum(0, 1 - distance)).float()


def normalise(mel: Tensor) -> Tensor:
    """Takes out the level and colour of the speech, however much silence surrounds it."""
    power = mel.mean(1) + 1e-12
    weights = power.sqrt() / power.sqrt().sum()
    logs = (mel + FLOOR * (weights @ power.log()).exp()).log()
    return (logs - weights @ logs) * SCALE


def features(samples: Tensor) -> Tensor:
    return normalise(power_spectra(samples) @ mel_filters())
