"""Writes the trained network as crates/speech/src/weights.rs reads it, and scores to test it by.

Layers follow one another with no names. A dense layer is its 8-bit weights, in panels of 16 outputs
by pairs of inputs, then a 32-bit scale and a bias for each output. All numbers are little-endian.
"""

from pathlib import Path

import torch
from corpus import RATE
from features import features
from network import OUTPUTS, Block, Network
from phones import PHONES, SCORES, STATES
from torch import Tensor, nn
from torch.nn.functional import pad

MAGIC = b"cuebake network 2\n"
PANEL = 16


def floats(values: Tensor) -> bytes:
    return bytes(values.detach().numpy().astype("<f4").tobytes())


def dense(layer: nn.Linear | nn.Conv2d) -> bytes:
    """Also rounds the layer's own weights, so that it then computes what the product does."""
    assert layer.bias is not None
    by_output = layer.weight.flatten(1).abs().amax(1).clamp(min=1e-9) / 127
    scales = by_output.view(-1, *[1] * (layer.weight.dim() - 1))
    whole = (layer.weight / scales).round()
    layer.weight.copy_(whole * scales)
    rows = whole.movedim(1, -1).flatten(1).to(torch.int8)
    panels = rows.view(len(rows) // PANEL, PANEL, -1, 2).transpose(1, 2)
    return bytes(panels.numpy().tobytes()) + floats(by_output) + floats(layer.bias)


def block(layers: Block) -> bytes:
    products = (layers.summary, layers.gains, layers.widen, layers.narrow)
    return floats(layers.taps) + floats(layers.bias) + b"".join(map(dense, products))


def by_state(outputs: Tensor) -> Tensor:
    """Reorders the last axis into a row of phones for each state, with one more output after it."""
    scores = torch.arange(SCORES).view(len(PHONES), STATES).T
    return outputs[..., torch.cat([scores, torch.arange(SCORES, OUTPUTS)[:, None]], 1).flatten()]


def state_order() -> Tensor:
    """For each output of the last layer in the file, its place in the network."""
    return by_state(torch.arange(2 * OUTPUTS).view(2, OUTPUTS)).flatten()


def last_layer(layer: nn.Linear) -> bytes:
    dense(layer)  # rounds it
    layer.weight.view(2, OUTPUTS, -1)[:, SCORES + 1 :] = 0
    layer.bias.view(2, OUTPUTS)[:, SCORES + 1 :] = 0
    ordered = nn.Linear(layer.in_features, layer.out_features)
    order = state_order()
    ordered.load_state_dict({"weight": layer.weight[order], "bias": layer.bias[order]})
    return dense(ordered)


def test_sound() -> Tensor:
    """A third of a second of a buzz that swells and rises, in whole numbers that Rust can repeat."""
    index = torch.arange(RATE // 3)
    return (index * (3000 + index) // 16 % 32768 - 16384) * index // len(index) / 32768


@torch.no_grad()
def export(network: Network, out: Path) -> None:
    first = (network.patches, network.formants, network.gather, network.colour)
    parts = [MAGIC, *map(dense, first)]
    parts += [block(layers) for layers in network.blocks if isinstance(layers, Block)]
    (out / "network.bin").write_bytes(b"".join([*parts, last_layer(network.states)]))
    bands, colour = features(test_sound())
    heard = network(bands[None], colour[None])
    outputs = pad(torch.cat([heard.states, heard.log_speed[..., None]], -1), (0, 2))
    (out / "witness.bin").write_bytes(floats(by_state(outputs)))
