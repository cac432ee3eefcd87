"""Turns read speech into what games have: other voices, rooms, noise, radios, shouts, whispers."""

from collections import Counter

import numpy as np
import torch
from corpus import RATE, STEP, UNKNOWN, Recording
from features import BANDS, BINS, FFT, mel_filters, normalise, power_spectra
from torch import Tensor

HERTZ = torch.arange(BINS) * RATE / FFT + 1
ROOM_SAMPLES = 8000
LEARNER_WEIGHT = 0.3


class Batches:
    """Draws random, freshly altered excerpts. Harsh ones have more rooms and noise, and worse."""

    def __init__(self, recordings: list[Recording], seed: int, is_harsh: bool) -> None:
        self.is_harsh = is_harsh
        self.random = np.random.default_rng(seed)
        self.recordings = recordings
        self.labels = [recording.labels() for recording in recordings]
        self.shares = np.cumsum(sampling_weights(recordings))
        self.filters = [mel_filters(warp) for warp in np.geomspace(0.82, 1.22, 41)]
        self.hiss = torch.from_numpy(self.random.standard_normal(RATE * 60, np.float32))
        self.hiss_power = power_spectra(self.hiss)
        self.hiss_power /= self.hiss_power.mean()
        blur = torch.exp(-0.5 * ((HERTZ[:, None] - HERTZ) / 130) ** 2)
        self.blur = torch.where(blur > 1e-4, blur, 0) / blur.sum(0)

    def draw(self, steps: int) -> tuple[Tensor, Tensor]:
        """About `steps` 10 ms steps: features, and labels as `Recording.labels` has them."""
        length = int(self.random.choice([80, 200, 300, 400], p=[0.08, 0.22, 0.4, 0.3]))
        excerpts = [self.excerpt(length) for _ in range(steps // length)]
        return torch.stack([e[0] for e in excerpts]), torch.stack([e[1] for e in excerpts])

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def excerpt(self, length: int) -> tuple[Tensor, Tensor]:
        step = int(STEP * 1.25 ** self.between(-1, 1))  # another step is another tempo
        if self.chance(0.06):
            step = int(STEP * self.between(0.5, 0.8))  # actors draw words out
        samples, labels = self.cut(length, step)
        if self.chance(0.55 if self.is_harsh else 0.3):
            samples = self.in_room(samples)
        if self.chance(0.07):
            samples = torch.tanh(samples / (samples.abs().max() + 1e-6) * self.between(2, 12))
        power = power_spectra(samples, step)
        if self.chance(0.05):
            power = self.whispered(power)
        if self.chance(0.3):
            power *= self.wander(length, 3, 7)[:, None]
        if self.chance(0.62 if self.is_harsh else 0.5):
            noise = self.noise(length)
            decibels = self.between(-25, -9) if self.is_harsh else self.between(-32, -6)
            ratio = 10 ** (decibels / 10) * power.mean() / (noise.mean() + 1e-20)
            power += noise * ratio
        if self.chance(0.01):
            power, labels = self.coloured_noise(length), torch.full_like(labels, UNKNOWN)
            labels[:, 0] = 0
        if self.chance(0.15):
            power *= self.band_limit()
        warp = self.filters[int(self.random.triangular(0, 20.5, 41))]
        mel = power @ warp * self.wander(BANDS, 5, 5)
        return self.masked(normalise(mel)), labels

    def cut(self, length: int, step: int) -> tuple[Tensor, Tensor]:
        """An excerpt, which may run past either end of its recording into digital silence."""
        index = int(np.searchsorted(self.shares, self.between(0, self.shares[-1])))
        source, wanted = self.recordings[index].samples, length * step
        spare = len(source) - wanted
        start = int(self.between(min(0, spare) - RATE / 4, max(0, spare) + RATE / 4))
        samples = np.zeros(wanted, np.float32)
        inside = source[max(0, start) : max(0, start + wanted)]
        samples[max(0, -start) :][: len(inside)] = inside / np.float32(32768)
        rows = (start + np.arange(length) * step + step // 2) // STEP
        labels = self.labels[index][np.clip(rows, 0, len(self.labels[index]) - 1)]
        labels[(rows < 0) | (rows >= len(self.labels[index]))] = (0, UNKNOWN, UNKNOWN)
        return torch.from_numpy(samples), torch.from_numpy(labels).long()

    def wander(self, length: int, knots: int, decibels: float) -> Tensor:
        """A smooth random gain in power."""
        levels = self.random.normal(0, decibels, knots)
        line = np.interp(np.linspace(0, knots - 1, length), np.arange(knots), levels)
        return torch.from_numpy(10 ** (line / 10)).float()

    def some(self, source: Tensor, length: int) -> Tensor:
        start = self.random.integers(len(source) - length)
        return source[start : start + length]

    def in_room(self, samples: Tensor) -> Tensor:
        decay = torch.exp(-6.9 * torch.arange(ROOM_SAMPLES) / RATE / self.between(0.15, 0.9))
        response = self.some(self.hiss, ROOM_SAMPLES) * decay
        response[: self.random.integers(16, 240)] = 0
        if self.is_harsh and self.chance(0.5):  # near walls answer one by one, before the wash
            density = (torch.arange(ROOM_SAMPLES) / self.between(300, 1200)).square().clamp(0.01, 1)
            response *= torch.from_numpy(self.random.random(ROOM_SAMPLES) < density.numpy())
            response /= density.sqrt()
        decibels = self.between(-8, 8) if self.is_harsh else self.between(-14, 5)
        response *= 10 ** (decibels / 20) / response.norm()
        response[0] = 1
        size = -(-(len(samples) + ROOM_SAMPLES) // 16384) * 16384
        spectrum = torch.fft.rfft(samples, size) * torch.fft.rfft(response, size)
        wet: Tensor = torch.fft.irfft(spectrum, size)
        return wet[: len(samples)]

    def whispered(self, power: Tensor) -> Tensor:
        """Keeps the formants, swaps the harmonics for breath, and thins the lows."""
        return power @ self.blur * self.some(self.hiss_power, len(power)) / (1 + (700 / HERTZ) ** 4)

    def coloured_noise(self, length: int) -> Tensor:
        colour = (HERTZ + 100) ** self.between(-2.2, 0.4) * self.wander(BINS, 10, 3)
        noise = self.some(self.hiss_power, length) * colour / colour.mean()
        return noise * self.wander(length, 8, self.between(0, 4))[:, None]

    def noise(self, length: int) -> Tensor:
        if self.chance(0.15):
            crowd = torch.stack([self.cut(length, STEP)[0] for _ in range(5)])
            return power_spectra((crowd / (crowd.std(1, keepdim=True) + 1e-4)).sum(0)) * 0.5
        noise = self.coloured_noise(length)
        if self.chance(0.2):  # hum, or held notes
            for _ in range(4):
                start, pitch = self.random.integers(length), self.between(50, 600)
                comb = torch.cos(torch.pi * HERTZ / pitch) ** 16 / (1 + HERTZ / 500) ** 2
                noise[max(0, start - 60) : start + 60] += comb * self.between(20, 200)
        return noise

    def band_limit(self) -> Tensor:
        """A radio, a telephone, or a low sample rate."""
        low, high = self.between(20, 450), self.between(2800, 6500)
        steepness = 60 if self.chance(0.5) else 12
        return 1 / (1 + (low / HERTZ) ** 6) / (1 + (HERTZ / high) ** steepness).clamp(max=1e12)

    def masked(self, features: Tensor) -> Tensor:
        """Hides some bands and moments, so that the network learns to use context."""
        if self.chance(0.7):
            for _ in range(2):
                start = self.random.integers(BANDS)
                features[:, start : start + self.random.integers(6)] = 0
            for _ in range(len(features) // 100):
                start = self.random.integers(len(features))
                features[start : start + self.random.integers(9)] = 0
        return features


def sampling_weights(recordings: list[Recording]) -> list[float]:
    """Favours speakers with little speech: variety of voices matters more than hours."""
    spoken: Counter[str] = Counter()
    for recording in recordings:
        spoken[recording.speaker] += len(recording.samples)
    return [
        len(r.samples) / spoken[r.speaker] ** 0.3 * (LEARNER_WEIGHT if r.is_learner else 1)
        for r in recordings
    ]
