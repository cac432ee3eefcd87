"""Trains the network, and leaves WORK/network.pt."""

import sys
import time
from pathlib import Path

import torch
from augment import Batches
from corpus import PHONES, STATES, UNKNOWN, Recording, is_held_out, read_recordings
from features import features
from muon import PRODUCTS, Muon
from network import Network
from torch import Tensor
from torch.nn.functional import cross_entropy, nll_loss, one_hot

SEED = 1
BATCH = 7200  # 10 ms steps
PEAK_RATE = 3e-3
STEPS = 11_000
MILD_STEPS = 2000
REPORT_EVERY = 500
# What shows most on a face: 1 is closed lips, 2 is teeth on the lip, 3 is rounded, 0 the rest.
LOOKS = {"P": 1, "B": 1, "M": 1, "F": 2, "V": 2, "W": 3, "UW": 3, "OW": 3, "UH": 3, "AO": 3}
LOOK_OF_STATE = torch.tensor([LOOKS.get(phone, 0) for phone in PHONES for _ in range(STATES)])


def looks(states: Tensor) -> Tensor:
    return states.softmax(-1) @ one_hot(LOOK_OF_STATE).float()


def look_labels(labels: Tensor) -> Tensor:
    return torch.where(labels < 0, UNKNOWN, LOOK_OF_STATE[labels.clamp(min=0)])


def loss(network: Network, inputs: Tensor, labels: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=PRODUCTS is torch.bfloat16):
        states, neighbours = network(inputs)
    states, wanted = states.float().flatten(0, 1), labels[..., 0].flatten()
    return (
        cross_entropy(states, wanted)
        + 1.5 * nll_loss((looks(states) + 1e-9).log(), look_labels(wanted))
        + 0.6 * cross_entropy(neighbours.float().flatten(0, 2), labels[:, ::2, 1:].flatten())
    )


@torch.no_grad()
def report(network: Network, held_out: list[Recording]) -> str:
    """Accuracy by 10 ms step on speakers that the network has not heard."""
    network.eval()
    scores, labels = [], []
    for recording in held_out:
        inputs = features(torch.from_numpy(recording.samples) / 32768)
        scores.append(network(inputs[None, : len(inputs) // 2 * 2])[0][0])
        labels.append(torch.from_numpy(recording.labels()[: len(scores[-1]), 0]).long())
    network.train()
    known = torch.cat(labels) >= 0
    states, wanted = torch.cat(scores)[known], torch.cat(labels)[known]
    phones = states.softmax(-1).view(len(states), -1, STATES).sum(-1).argmax(-1)
    heard, shown = looks(states).argmax(-1), look_labels(wanted)
    lips, teeth = (
        2
        * ((heard == look) & (shown == look)).sum()
        / ((heard == look).sum() + (shown == look).sum())
        for look in (1, 2)
    )
    right = (phones == wanted // STATES).float().mean()
    return f"phones {right:.3f}, p/b/m F1 {lips:.3f}, f/v F1 {teeth:.3f}"


def fit(
    network: Network, batches: Batches, rates: list[float], held_out: list[Recording], saved: Path
) -> None:
    """Goes on from `saved` if an interrupted run left it, to the same result."""
    inner = ("gather.weight", "widen.weight", "narrow.weight", "formants.weight")
    named = list(network.named_parameters())
    muon = Muon([p for name, p in named if name.endswith(inner)], decay=0.08)
    rest = [p for name, p in named if not name.endswith(inner)]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    done, total = 0, 0.0
    if saved.exists():
        done, weights, moments, muon.momenta, generator, draws = torch.load(saved)
        network.load_state_dict(weights)
        adam.load_state_dict(moments)
        torch.set_rng_state(generator)
        batches.random.bit_generator.state = draws
    for step, rate in enumerate(rates[done:], done + 1):
        network.zero_grad()
        error = loss(network, *batches.draw(BATCH))
        error.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        muon.step(rate)
        total += error.item()
        if step % REPORT_EVERY == 0:
            progress = f"step {step}, {time.process_time() / 60:.0f} min"
            print(
                f"{progress}: loss {total / REPORT_EVERY:.3f}, {report(network, held_out)}",
                flush=True,
            )
            total = 0.0
            learned = network.state_dict(), adam.state_dict(), muon.momenta
            chance = torch.get_rng_state(), batches.random.bit_generator.state
            torch.save((step, *learned, *chance), saved.with_suffix(".part"))
            saved.with_suffix(".part").replace(saved)


def main(data: Path, work: Path) -> None:
    torch.set_num_threads(1)  # more would change the order of sums
    torch.set_flush_denormal(True)
    recordings = read_recordings(data, work)
    training = [r for r in recordings if not is_held_out(r.name)]
    held_out = [r for r in recordings if is_held_out(r.name) and not r.is_learner][::4]

    rates = [PEAK_RATE * min(n / 200, 1, (1 - n / STEPS) / 0.7 + 0.01) for n in range(1, STEPS + 1)]

    # First the sounds of speech, then the same sounds through worse rooms and more noise.
    mild, harsh = work / "mild.pt", work / "harsh.pt"
    torch.manual_seed(SEED)
    network = Network()
    fit(network, Batches(training, SEED, is_harsh=False), rates[:MILD_STEPS], held_out, mild)
    torch.manual_seed(SEED + 1)
    fit(network, Batches(training, SEED + 1, is_harsh=True), rates[MILD_STEPS:], held_out, harsh)
    torch.save(network.state_dict(), work / "network.pt")
    mild.unlink()
    harsh.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
