"""Time yoloaug and its peers side by side, and print Markdown tables. See docs/speed.md for the method."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from itertools import product
from math import ceil
from pathlib import Path

import inputs
import matplotlib.pyplot as plt
import numpy as np
from sides import BATCH

OURS = "yoloaug"
SIDES = {
    OURS: "ours",
    "Ultralytics": "with_ultralytics",
    "AlbumentationsX": "with_albumentations",
    "Albumentations": "with_albumentations",
    "torchvision": "with_torchvision",
    "Pillow": "with_pillow",
}
RECIPES = {
    "Perspective, HSV and flip at 640": ["recipe", "perspective"],
    "Mosaic, affine, HSV and flip at 640": ["recipe", "mosaic"],
    "keras-yolo3 at 416": ["recipe", "keras"],
    "Mosaic with polygons": ["recipe", "polygons"],
}
FILES = {
    "Ordinary JPEG files, perspective": ["files", "perspective", "ordinary"],
    "Ordinary JPEG files, mosaic": ["files", "mosaic", "ordinary"],
    "12-megapixel JPEG files, perspective": ["files", "perspective", "large"],
    "12-megapixel JPEG files, mosaic": ["files", "mosaic", "large"],
}
STEPS = [
    *("flip", "quarter turn", "crop", "letterbox", "shift", "scale", "rotate", "shear", "perspective"),
    *("HSV", "contrast", "brightness", "gamma", "noise", "salt and pepper"),
]


class Side:
    def __init__(self, name, folder):
        environment = os.environ | dict.fromkeys(
            ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"
        )
        environment |= {"YOLO_CONFIG_DIR": folder, "YOLO_VERBOSE": "false"}
        if name == "AlbumentationsX":
            environment["PYTHONPATH"] = str(Path(sys.prefix, "x"))
        command = [sys.executable, Path(__file__).with_name("worker.py"), SIDES[name], folder]
        self.process = subprocess.Popen(
            command, 1, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        )

    def ask(self, *order):
        print(json.dumps(order), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


def race(sides, order, rounds, seconds, warm_up=1, hopeless=np.inf):
    """Give each side a turn of about `seconds` in each round. Return each one's milliseconds a call, by round.

    A peer sits out if its first calls are `hopeless` times slower than another peer's.
    """
    first = {}
    for name, side in sides.items():
        if side.ask(*order):
            side.ask("time", warm_up)
            first[name] = max(side.ask("time", 2), 1e-6)
    limit = hopeless * min(time for name, time in first.items() if name != OURS)
    calls = {name: ceil(seconds / time) for name, time in first.items() if name == OURS or time < limit}
    turns = [{name: sides[name].ask("time", count) for name, count in calls.items()} for _ in range(rounds)]
    return {name: np.array([turn[name] for turn in turns]) * 1000 for name in calls}


def against_fastest(times):
    """The fastest peer, and the quartiles of its time over ours."""
    peer = min(times.keys() - {OURS}, key=lambda name: np.median(times[name]))
    return peer, np.percentile(times[peer] / times[OURS], [25, 50, 75])


def table(header, rows):
    print(
        "",
        *(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]),
        sep="\n",
        flush=True,
    )


def recipe_table(results):
    names = [name for name in SIDES if any(name in times for times in results.values())]
    rows = []
    for work, times in results.items():
        _, (low, ratio, high) = against_fastest(times)
        cells = [f"{np.median(times[name]):.3g}" if name in times else "" for name in names]
        rows.append([work, f"**{ratio:.2f}×** ({low:.2f} to {high:.2f})", *cells])
    table(["Milliseconds an image", "Against the fastest peer", *names], rows)


def step_table(sides, steps):
    cases, ratios, rows, own = list(product(inputs.SIZES, (0, 10, 1000))), [], [], []
    for name in steps:
        races = [race(sides, ["step", name, *case], 7, 0.03, hopeless=4) for case in cases]
        ratios += (found := [against_fastest(times)[1][1] for times in races])
        rows.append([name, *(f"{ratio:.1f}" if ratio >= 1 else f"**{ratio:.2f}**" for ratio in found)])
        own.append([name, *(f"{np.median(times[OURS]):.2g}" for times in races)])
    header = [f"{size}, {count}" for size, count in cases]
    table(["Against the fastest peer", *header], rows)
    print(f"\nFaster in {np.sum(np.array(ratios) >= 1)} of {len(ratios)}; median {np.median(ratios):.1f}×.")
    table(["Milliseconds of yoloaug", *header], own)


def plot(results, path):
    peers, quartiles = zip(*map(against_fastest, results.values()), strict=True)
    low, ratio, high = np.transpose(quartiles)
    _, axes = plt.subplots(figsize=(8, 3.6), layout="constrained")
    bars = axes.barh(list(results), ratio, xerr=(ratio - low, high - ratio), color="#2b6cb0")
    axes.bar_label(bars, [f"{r:.1f}× {peer}" for r, peer in zip(ratio, peers, strict=True)], padding=4)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xlabel="speed of yoloaug, where the fastest peer is 1", xlim=(0, high.max() * 1.6))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    plt.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--parts", nargs="+", default=["recipes", "files", "steps"], choices=["recipes", "files", "steps"]
    )
    parser.add_argument("--steps", nargs="+", default=STEPS, choices=STEPS)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--plot", help="where to save a bar chart of the recipes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(f"Photos: {inputs.prepare(Path(folder))}.")
        sides, results = {name: Side(name, folder) for name in SIDES}, {}
        if "recipes" in options.parts:
            results |= {work: race(sides, order, options.rounds, 0.4, 30) for work, order in RECIPES.items()}
            recipe_table(results)
            table(["Peak memory", *sides], [["MB", *(f"{side.ask('peak'):.0f}" for side in sides.values())]])
        if "files" in options.parts:
            races = {work: race(sides, order, options.rounds, 0.8, 9) for work, order in FILES.items()}
            races = {work: {name: t / BATCH for name, t in times.items()} for work, times in races.items()}
            recipe_table(races)
            results |= races
        if "steps" in options.parts:
            step_table(sides, options.steps)
        for side in sides.values():
            side.process.communicate()
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
