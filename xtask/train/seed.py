"""Reads the network that export.py wrote, so that training can go on from it."""

import io
from pathlib import Path

import numpy as np
import torch
from export import MAGIC, PANEL, state_order
from network import TAPS, WIDTH, Block, Network
from torch import Tensor, nn


def floats(file: io.BytesIO, count: int) -> Tensor:
    return torch.tensor(np.frombuffer(file.read(4 * count), "<f4"))


def read_dense(file: io.BytesIO, layer: nn.Linear | nn.Conv2d) -> None:
    assert layer.bias is not None
    outputs, rows = len(layer.weight), layer.weight.movedim(1, -1)
    panels = torch.tensor(np.frombuffer(file.read(rows.numel()), np.int8))
    whole = panels.view(outputs // PANEL, -1, PANEL, 2).transpose(1, 2).reshape(outputs, -1)
    rows.copy_((whole * floats(file, outputs)[:, None]).view(rows.shape))
    layer.bias.copy_(floats(file, outputs))


@torch.no_grad()
def read_network(path: Path) -> Network:
    network, file = Network(), io.BytesIO(path.read_bytes())
    assert file.readline() == MAGIC
    for layer in (network.patches, network.formants, network.gather, network.colour):
        read_dense(file, layer)
    for block in network.blocks:
        assert isinstance(block, Block)
        block.taps.copy_(floats(file, TAPS * WIDTH).view(TAPS, WIDTH))
        block.bias.copy_(floats(file, WIDTH))
        for product in (block.summary, block.gains, block.widen, block.narrow):
            read_dense(file, product)
    read_dense(file, network.states)
    assert not file.read()
    for numbers in network.states.parameters():
        numbers.copy_(numbers[state_order().argsort()])
    # The file lacks this layer. At zero it disturbs no other while it learns.
    for numbers in network.neighbours.parameters():
        numbers.zero_()
    return network
