"""The loudness job as a technical artist would script it, for the benchmark."""

import sys
import wave
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

FPS = 30


def main(source: Path, out: Path) -> None:
    out.mkdir()
    # One figure for all files and a thinned waveform: the fast way to use matplotlib.
    figure = Figure(figsize=(12, 4), dpi=100)
    axes = figure.subplots()
    (outline,) = axes.plot([], [], color="lightgrey", linewidth=0.8)
    (line,) = axes.plot([], [], linewidth=2)
    axes.set(xlabel="seconds", ylabel="mouth open", ylim=(0, 1))
    frame_axis = axes.secondary_xaxis("top", functions=(lambda s: s * FPS, lambda f: f / FPS))
    frame_axis.set_xlabel("frame")
    for path in sorted(source.glob("*.wav")):
        with wave.open(str(path)) as file:
            rate = file.getframerate()
            samples = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768
        frames = np.pad(samples, (0, -len(samples) % (rate // FPS))).reshape(-1, rate // FPS)
        levels = np.sqrt((frames**2).mean(axis=1))
        curve = np.clip(levels / (np.percentile(levels, 90) + 1e-9), 0, 1)
        curve = np.convolve(np.where(curve < 0.1, 0, curve), [0.2, 0.6, 0.2], "same")
        np.savetxt(out / f"{path.stem}.mouth.txt", curve, fmt="%.3f")

        thinned = samples[::24] / (np.abs(samples).max() + 1e-9)
        outline.set_data(np.arange(len(thinned)) * 24 / rate, 0.5 + thinned / 2)
        line.set_data((np.arange(len(curve)) + 0.5) / FPS, curve)
        axes.set(title=path.stem, xlim=(0, len(samples) / rate))
        figure.savefig(out / f"{path.stem}.mouth.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
