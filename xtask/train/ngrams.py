"""Learns which token follows which, as a pruned n-gram model.

An n-gram is an integer, a byte for each token, with the newest lowest.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

EDGE = 1  # the token before and after a sequence; the others are from 2 to 255
DISCOUNT = 0.9
TYPE_POWER = 0.25  # a kept n-gram hands this power of its count to the shorter one
COST_PER_NAT = 12

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass
class Grams:
    """The n-grams of one length."""

    keys: Integers
    counts: Floats
    is_kept: NDArray[np.bool_]
    shorter: Integers  # where each is among the next shorter ones, without its oldest token
    chance: Floats
    backoff: Floats  # the share that its context leaves to the shorter context


def count_grams(sequences: list[list[int]], order: int) -> list[Grams]:
    tokens = np.array([token for each in sequences for token in (EDGE, *each, EDGE)], np.int64)
    places = np.array([place for each in sequences for place in range(len(each) + 2)])
    levels: list[Grams] = []
    running = np.zeros_like(tokens)
    for older in range(order):
        running = np.roll(running, 1) << 8 | tokens
        keys, counts = np.unique(running[places >= max(older, 1)], return_counts=True)
        tails = keys & ((1 << 8 * older) - 1)
        shorter = np.searchsorted(levels[-1].keys, tails) if levels else tails
        ones = np.ones(len(keys))
        levels.append(Grams(keys, counts * ones, ones > 0, shorter, ones, ones))
    return levels


def smooth(levels: list[Grams]) -> None:
    """Kneser-Ney, in which an n-gram that is not kept hands its whole count to the shorter one."""
    counts = [level.counts for level in levels]
    for n in reversed(range(1, len(levels))):
        level = levels[n]
        explained = level.counts - np.where(level.is_kept, counts[n] ** TYPE_POWER, counts[n])
        counts[n - 1] = counts[n - 1] - np.bincount(level.shorter, explained, len(counts[n - 1]))
    levels[0].chance = counts[0] / counts[0].sum()
    for lower, level, count in zip(levels, levels[1:], counts[1:]):
        _, context = np.unique(level.keys >> 8, return_inverse=True)
        discounted = count - DISCOUNT * np.minimum(count, 3) ** 0.5
        own = np.where(level.is_kept, discounted, 0) / np.bincount(context, count)[context]
        level.backoff = 1 - np.bincount(context, own)[context].astype(np.float64)
        level.chance = own + level.backoff * lower.chance[level.shorter]


def prune(levels: list[Grams], arcs: int) -> None:
    """Keeps the n-grams that add most to the likelihood, and those that lead to them."""
    gains = [np.full(len(levels[0].keys), np.inf)]
    for lower, level in pairwise(levels):
        gains.append((level.counts - 0.7) * np.log(level.chance / lower.chance[level.shorter]))
    for n in reversed(range(1, len(levels))):
        np.maximum.at(gains[n - 1], levels[n - 1].keys.searchsorted(levels[n].keys >> 8), gains[n])
    least = np.sort(np.concatenate(gains))[-arcs]
    for level, gain in zip(levels, gains):
        level.is_kept = gain > least


@dataclass
class Automaton:
    """State 0 has no context, and state 1 is the start of a sequence."""

    states: list[tuple[int, int, int]]  # first arc, state to back off to, cost of that
    arcs: list[tuple[int, int, int]]  # token, cost, next state


def automaton_of(levels: list[Grams]) -> Automaton:
    def cost(chance: float) -> int:
        return min(255, round(-COST_PER_NAT * float(np.log(chance))))

    def state_after(key: int) -> int:
        while key not in numbers:
            key = without_oldest(key)
        return numbers[key]

    def without_oldest(key: int) -> int:
        return key & ((1 << (max(key.bit_length() - 1, 0) // 8 * 8)) - 1)

    kept = [
        (int(level.keys[i]), cost(level.chance[i]), cost(level.backoff[i]))
        for level in levels
        for i in np.flatnonzero(level.is_kept)
    ]
    numbers = {key: n for n, key in enumerate(sorted({key >> 8 for key, _, _ in kept}))}
    automaton = Automaton([], [])
    for key, arc_cost, backoff_cost in kept:
        if numbers[key >> 8] == len(automaton.states):
            shorter = state_after(without_oldest(key >> 8))
            automaton.states.append((len(automaton.arcs), shorter, backoff_cost))
        automaton.arcs.append((key & 255, arc_cost, state_after(key)))
    automaton.states.append((len(automaton.arcs), 0, 0))
    return automaton


def learn(sequences: list[list[int]], order: int, arcs: int) -> Automaton:
    levels = count_grams(sequences, order)
    smooth(levels)
    prune(levels, arcs)
    smooth(levels)
    return automaton_of(levels)
