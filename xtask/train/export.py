"""Writes the trained network as crates/speech/src/weights.rs reads it, and scores to test it by.

Layers follow one another with no names. A dense layer is its 8-bit weights, in panels of 16 outputs
by pairs of inputs, then a 32-bit scale and a bias for each output. All numbers are little-endian.
"""

import sys
from pathlib import Path

import torch
from corpus import RATE
from features import features
from network import Block, Network
from torch import Tensor, nn

MAGIC = b"cuebake network 1\n"
PANEL = 16


def floats(values: Tensor) -> bytes:
    return bytes(values.detach().numpy().astype("<f4").tobytes())


def dense(layer: nn.Linear | nn.Conv2d) -> bytes:
    """Also rounds the layer's own weights, so that it then computes what the product does."""
    assert layer.bias is not None
    by_output = layer.weight.flatten(1).abs().amax(1) / 127
    scales = by_output.view(-1, *[1] * (layer.weight.dim() - 1))
    whole = (layer.weight / scales).round()
    layer.weight.copy_(whole * scales)
    rows = whole.movedim(1, -1).flatten(1).to(torch.int8)
    panels = rows.view(len(rows) // PANEL, PANEL, -1, 2).transpose(1, 2)
    return bytes(panels.numpy().tobytes()) + floats(by_output) + floats(layer.bias)


def block(layers: Block) -> bytes:
    assert layers.taps.bias is not None
    taps = floats(layers.taps.weight.flatten(1).T) + floats(layers.taps.bias)
    return taps + dense(layers.widen) + dense(layers.narrow)


def test_sound() -> Tensor:
    """A third of a second of a buzz that swells and rises, in whole numbers that Rust can repeat."""
    index = torch.arange(RATE // 3)
    return (index * (3000 + index) // 16 % 32768 - 16384) * index // len(index) / 32768


@torch.no_grad()
def main(work: Path, out: Path) -> None:
    network = Network().eval()
    network.load_state_dict(torch.load(work / "network.pt"))
    parts = [MAGIC, dense(network.patches), dense(network.formants), dense(network.gather)]
    parts += [block(layers) for layers in network.blocks if isinstance(layers, Block)]
    (out / "network.bin").write_bytes(b"".join([*parts, dense(network.states)]))
    (out / "witness.bin").write_bytes(floats(network(features(test_sound())[None])[0]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
