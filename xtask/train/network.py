"""The acoustic model. crates/speech/src/network.rs runs the same layers."""

import torch
from corpus import PHONES, STATES
from features import BANDS
from torch import Tensor, nn
from torch.nn.functional import pad, relu

PATCH_CHANNELS = 32
WIDTH = 160
HIDDEN = 384
BLOCKS = 7
TAPS = 11
OUTPUTS = len(PHONES) * STATES
DROPOUT = 0.1


class Block(nn.Module):
    """Mixes each channel along time, then the channels with each other."""

    def __init__(self) -> None:
        super().__init__()
        self.taps = nn.Conv2d(WIDTH, WIDTH, (1, TAPS), padding=(0, TAPS // 2), groups=WIDTH)
        self.norm = nn.LayerNorm(WIDTH, elementwise_affine=False)
        self.widen = nn.Conv2d(WIDTH, HIDDEN, 1)
        self.narrow = nn.Conv2d(HIDDEN, WIDTH, 1)

    def forward(self, x: Tensor) -> Tensor:
        mixed = self.norm((x + self.taps(x)).permute(0, 2, 3, 1)).permute(0, 3, 1, 2)
        change: Tensor = self.narrow(relu(self.widen(mixed), inplace=True))
        if self.training:  # whole channels, which costs far fewer random numbers
            change = change * ((torch.rand(len(x), WIDTH, 1, 1) > DROPOUT) / (1 - DROPOUT))
        return x + change


class Network(nn.Module):
    """Features every 10 ms to phone-state scores every 10 ms, working inside at 20 ms."""

    def __init__(self) -> None:
        super().__init__()
        channels = PATCH_CHANNELS
        # Sliding along frequency as well as time makes a formant the same in any voice.
        self.patches = nn.Linear(6 * 4, channels)
        self.formants = nn.Conv2d(channels, channels, (3, 4), (1, 2), (1, 1))
        self.gather = nn.Conv2d(channels * BANDS // 4, WIDTH, 1)
        self.blocks = nn.Sequential(*(Block() for _ in range(BLOCKS)))
        self.norm = nn.LayerNorm(WIDTH, elementwise_affine=False)
        self.states = nn.Linear(WIDTH, 2 * OUTPUTS)
        # Only for training: naming the phones on either side teaches how sounds run together.
        self.neighbours = nn.Linear(WIDTH, 2 * len(PHONES))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        batch, steps, _ = features.shape
        patches = pad(features, (1, 1, 2, 2)).unfold(1, 6, 2).unfold(2, 4, 2).flatten(3)
        x = relu(self.patches(patches)).permute(0, 3, 1, 2)
        x = relu(self.formants(x), inplace=True)
        x = x.permute(0, 2, 3, 1).reshape(batch, 1, steps // 2, -1).permute(0, 3, 1, 2)
        x = self.norm(self.blocks(self.gather(x)).permute(0, 2, 3, 1))[:, 0]
        return self.states(x).view(batch, steps, -1), self.neighbours(x).view(
            batch, -1, 2, len(PHONES)
        )
