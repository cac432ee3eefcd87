"""Puts takes through what games do to a voice: tape speed, rooms, noise, music and radios."""

import math
from collections import defaultdict, deque
from typing import NamedTuple

import numpy as np
import torch
from acting import SILENT, Actors, Take
from chance import Chance
from corpus import STEP, Recording
from features import BANDS, HERTZ, mel_filters, normalise, power_spectra
from noises import Noises
from rooms import room_response
from scipy import fft, signal
from torch import Tensor

ROOMS = 1500
VOCAL_TRACTS = 300
# Making a scene costs far more than hearing it through another vocal tract and microphone. So the
# last so many of each length are kept, and only this share of a batch is new.
SCENES_KEPT, NEW_SCENES = 700, 0.5


class Batch(NamedTuple):
    bands: Tensor
    colour: Tensor
    labels: Tensor  # as `Recording.labels` has them
    log_speed: Tensor  # by how much every frequency was raised


class Scene(NamedTuple):
    power: Tensor
    labels: Tensor
    speed: float


class Batches:
    """Draws random, freshly altered excerpts."""

    def __init__(self, recordings: list[Recording], seed: int) -> None:
        self.chance = chance = Chance(seed)
        self.actors, self.noises = Actors(recordings, chance), Noises(chance)
        self.scenes: dict[int, deque[Scene]] = defaultdict(lambda: deque(maxlen=SCENES_KEPT))
        self.rooms = [room_response(chance) for _ in range(ROOMS)]
        warps = 1.22 ** chance.random.triangular(-1, 0, 1, VOCAL_TRACTS)
        self.tracts = [(warp, mel_filters(warp, chance.ratio(0.93, 1.15))) for warp in warps]
        blur = torch.exp(-0.5 * ((HERTZ[:, None] - HERTZ) / 130) ** 2)
        self.blur = torch.where(blur > 1e-4, blur, 0) / blur.sum(0)

    def draw(self, steps: int) -> Batch:
        """About `steps` 10 ms steps."""
        length = int(self.chance.random.choice([100, 200, 300, 400], p=[0.12, 0.28, 0.35, 0.25]))
        kept, excerpts = self.scenes[length], []
        for _ in range(steps // length):
            if len(kept) < SCENES_KEPT // 2 or self.chance.of(NEW_SCENES):
                kept.append(self.scene(length))
                excerpts.append(self.excerpt(kept[-1]))
            else:
                excerpts.append(self.excerpt(kept[self.chance.below(len(kept))]))
        return Batch(*map(torch.stack, zip(*excerpts)))

    def scene(self, length: int) -> Scene:
        chance, speed = self.chance, 1.0
        if chance.of(0.07):
            speed = chance.ratio(0.47, 2.1)
            take = self.on_tape(length, speed)
        else:
            take = self.actors.take(length)
        is_in_room = chance.of(0.48)
        samples = torch.from_numpy(self.in_room(take) if is_in_room else take.samples)
        if chance.of(0.08):
            samples = torch.tanh(samples * (chance.between(2, 12) / (samples.abs().max() + 1e-6)))
        power = power_spectra(samples, take.step)
        if chance.of(0.05):
            power = self.breathy(power)
        if chance.of(0.25):
            power *= chance.wander(length, 3, 7)[:, None]
        level = float(power.mean()) + 1e-9
        if chance.of(0.015):
            power, take.labels[:] = torch.zeros_like(power), SILENT
            self.add_events(power, take, level)
        elif chance.of(0.13):
            self.add_events(power, take, level)
        if chance.of(0.68 if is_in_room else 0.45):
            noise = self.background(length)
            decibels = chance.between(-24, -9) if chance.of(0.8) else chance.between(-45, -24)
            ratio = 10 ** (decibels / 10) * level / (float(noise.mean()) + 1e-20)
            power = self.noises.mix(power, noise * ratio)
        return Scene(power, torch.from_numpy(take.labels).long(), speed)

    def excerpt(self, scene: Scene) -> Batch:
        chance, (power, labels, speed) = self.chance, scene
        warp, filters = self.tracts[chance.below(VOCAL_TRACTS)]
        if chance.of(0.14):
            filters = filters * self.band_limit()[:, None]
        mel = power @ filters * chance.wander(BANDS, 5, chance.between(1, 6))
        bands, colour = normalise(self.with_effort(mel) if chance.of(0.3) else mel)
        return Batch(self.masked(bands), colour, labels, torch.tensor(math.log(speed * warp)))

    def on_tape(self, length: int, speed: float) -> Take:
        """Every frequency times `speed`; the pace too, as on a tape, or not, as in a pitch shifter."""
        pace = speed if self.chance.of(0.6) else 1
        take = self.actors.read(length, int(STEP * pace))
        step = round(take.step / speed)
        if speed < 1 and self.chance.of(0.5):  # its images stand in for what lay above 8 kHz
            places = np.arange(length * step) * (take.step / step)
            samples = np.interp(places, np.arange(len(take.samples)), take.samples)
        else:
            samples = signal.resample(take.samples, length * step)
        return Take(samples.astype(np.float32), take.labels, step)

    def in_room(self, take: Take) -> np.ndarray:
        response = self.rooms[self.chance.below(ROOMS)]
        size = -(-(len(take.samples) + len(response)) // 16384) * 16384
        wet: np.ndarray = fft.irfft(fft.rfft(take.samples, size) * fft.rfft(response, size))
        return wet[: len(take.samples)]

    def breathy(self, power: Tensor) -> Tensor:
        """Keeps the formants and swaps the harmonics for breath: all of them in a whisper."""
        breath = power @ self.blur * self.chance.part(self.noises.hiss, len(power))
        if self.chance.of(0.5):
            return breath / (1 + (700 / HERTZ) ** 4)
        return torch.lerp(breath, power, 1 / (1 + (HERTZ / self.chance.ratio(300, 1500)) ** 4))

    def add_events(self, power: Tensor, take: Take, level: float) -> None:
        """Mostly in pauses and right beside the speech, as a radio's squelch is."""
        chance, is_speech = self.chance, take.labels[:, 0] != 0
        edges = np.flatnonzero(np.diff(is_speech)) + 1
        for _ in range(1 + chance.below(3)):
            event, start = self.noises.event(), chance.below(len(power))
            if len(edges) and chance.of(0.7):
                edge, gap = edges[chance.below(len(edges))], chance.below(15)
                start = edge - gap - len(event) if is_speech[edge] else edge + gap
            event = event[max(0, -start) : max(0, len(power) - start)]
            covered = slice(max(0, start), max(0, start) + len(event))
            loudest = 0.7 if is_speech[covered].sum() > 5 else 12
            power[covered] += event * (level * loudest * chance.ratio(0.02, 1))

    def background(self, length: int) -> Tensor:
        if self.chance.of(0.07):
            crowd = np.stack([self.actors.read(length, STEP).samples for _ in range(5)])
            voices = crowd / (crowd.std(1, keepdims=True) + 1e-4)
            return power_spectra(torch.from_numpy(voices.sum(0)))
        return self.noises.bed(length) if self.chance.of(0.2) else self.noises.coloured(length)

    def band_limit(self) -> Tensor:
        """A radio, a telephone, or a low sample rate."""
        low, high = self.chance.between(20, 500), self.chance.between(2800, 6500)
        steepness = 60 if self.chance.of(0.5) else 12
        return 1 / (1 + (low / HERTZ) ** 6) / (1 + (HERTZ / high) ** steepness).clamp(max=1e12)

    def with_effort(self, mel: Tensor) -> Tensor:
        """The loud steps get louder and brighter, as in a shout, or quieter, as in a compressor."""
        levels = mel.mean(1, keepdim=True)
        loudness = (levels / (levels.max() + 1e-20) + 1e-3).log() / 6.9 + 1
        brightness = torch.linspace(0, 2.5, BANDS).clamp(max=1) * self.chance.between(-1, 3)
        return mel * (loudness * (brightness + self.chance.between(-3.5, 1.5))).exp()

    def masked(self, bands: Tensor) -> Tensor:
        """Hides some bands and moments, so that the network learns to use context."""
        if self.chance.of(0.35):
            for _ in range(2):
                start = self.chance.below(BANDS)
                bands[:, start : start + self.chance.below(6)] = 0
            for _ in range(len(bands) // 100):
                start = self.chance.below(len(bands))
                bands[start : start + self.chance.below(8)] = 0
        return bands
