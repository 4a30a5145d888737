"""What a pipeline does to a dataset's labels."""

import io
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter

from yoloaug.checks import Array, check_number
from yoloaug.datasets.dataset import for_training
from yoloaug.plot.text import font_for
from yoloaug.sample import Sample

MOST_CLASSES = 20  # in the plot; those that lose the largest share come first
COLOURS = ("#0072B2", "#E69F00", "#D55E00", "#009E73", "#CC79A7", "#56B4E9", "#555555")


@dataclass(frozen=True, repr=False)
class Report:
    """Counts over many draws. A label counts each time that it goes into one, as a mosaic tile's do too.

    Attributes:
        kept: For each class name, the labels that came out.
        lost: For each (class name, reason), the labels that did not.
        sizes_before: √(width × height) in pixels of every box in the images that were drawn from.
        sizes_after: The same for every box in the results.
    """

    draws: int
    kept: Counter[str]
    lost: Counter[tuple[str, str]]
    sizes_before: Array
    sizes_after: Array

    @property
    def reasons(self) -> Counter[str]:
        """The labels lost for each reason."""
        return self._lost_by(1)

    @property
    def share_lost(self) -> dict[str, float]:
        """For each class, the share of its labels that was lost, largest first."""
        lost = self._lost_by(0)
        shares = {name: lost[name] / total for name, total in (lost + self.kept).items()}
        return dict(sorted(shares.items(), key=lambda pair: (-pair[1], pair[0])))

    def _lost_by(self, part: int) -> Counter[str]:
        return Counter(key[part] for key in self.lost.elements())

    def figure(self) -> Figure:
        """Plot the losses by class and reason, and the box sizes before and after."""
        rows = min(len(self.share_lost), MOST_CLASSES)
        figure = Figure(figsize=(10, max(3.6, 1.6 + 0.22 * rows)), dpi=100, layout="constrained")
        losses, sizes = figure.subplots(1, 2)
        self._plot_losses(losses)
        self._plot_sizes(sizes)
        return figure

    def _plot_losses(self, ax: Axes) -> None:
        names, lost = list(self.share_lost)[:MOST_CLASSES], self._lost_by(0)
        totals = np.array([self.kept[name] + lost[name] for name in names])
        left = np.zeros(len(names))
        for i, (reason, _) in enumerate(self.reasons.most_common()):
            shares = np.array([self.lost[name, reason] for name in names]) / totals
            ax.barh(range(len(names)), shares, left=left, label=reason, color=COLOURS[i % len(COLOURS)])
            left = left + shares
        labels = [f"{name[:30]} ({total})" for name, total in zip(names, totals, strict=True)]
        font = FontProperties(fname=str(font_for("".join(labels), 10).path), size=9)
        ax.set_yticks(range(len(names)), labels, parse_math=False, fontproperties=font)
        worst = f", worst {len(names)} of {len(self.share_lost)}" * (len(self.share_lost) > len(names))
        ax.set(
            title=f"Labels lost in {self.draws} draws{worst}", xlabel="share of the class (count in brackets)"
        )
        ax.set(xlim=(0, 1), ylim=(max(len(names), 1) - 0.5, -0.5))
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.grid(False, axis="y")
        if self.lost:
            ax.legend(loc="lower right", fontsize=9)

    def _plot_sizes(self, ax: Axes) -> None:
        both = np.concatenate([self.sizes_before, self.sizes_after, [32]]).clip(0.5)
        edges = np.geomspace(both.min() / 1.2, both.max() * 1.2, 25)
        before, after = (
            np.histogram(sizes.clip(0.5), edges)[0] / max(len(sizes), 1)
            for sizes in (self.sizes_before, self.sizes_after)
        )
        ax.stairs(before, edges, label="before", color="#BBBBBB", fill=True)
        ax.stairs(after, edges, label="after", color=COLOURS[0], linewidth=2)
        ax.set(
            title="Box sizes", xlabel="√(width × height), in pixels", ylabel="share of boxes", xscale="log"
        )
        ax.xaxis.set(major_locator=LogLocator(2), major_formatter="{x:g}", minor_formatter=NullFormatter())
        ax.yaxis.set(
            major_locator=MaxNLocator(6, steps=[1, 2, 5, 10]), major_formatter=PercentFormatter(1, 0)
        )
        ax.legend(fontsize=9)

    def _repr_png_(self) -> bytes:
        self.figure().savefig(stream := io.BytesIO(), format="png")
        return stream.getvalue()

    def __repr__(self) -> str:
        lost, total = self.lost.total(), self.lost.total() + self.kept.total()
        lines = [f"{self.draws} draws lost {lost} of {total} labels ({lost / max(total, 1):.0%})"]
        lines += [f"  {count} {reason}" for reason, count in self.reasons.most_common()]
        if len(self.sizes_before) and len(self.sizes_after):
            before, after = np.median(self.sizes_before), np.median(self.sizes_after)
            lines.append(f"median box size: {before:.0f} px before, {after:.0f} px after")
        return "\n".join(lines)


def report(
    pipeline: Callable[..., Sample],
    dataset: Sequence[Sample],
    draws: int = 200,
    seed: int = 0,
    path: str | PathLike[str] | None = None,
) -> Report:
    """Run `pipeline` `draws` times in all, over the training images in a shuffled order, and count the losses.

    The result shows as plots in a notebook and prints as text. With `path`, the plots are saved there.
    """
    pool = for_training([dataset] if isinstance(dataset, Sample) else dataset)
    draws = int(check_number(draws, "draws", 1))
    if not len(pool):
        raise ValueError("the dataset has no images")
    kept: Counter[str] = Counter()
    lost: Counter[tuple[str, str]] = Counter()
    before, after = [], []
    for draw, index in enumerate(
        np.resize(np.random.default_rng(seed).permutation(len(pool)), draws).tolist()
    ):
        sample = pool[index]
        result = pipeline(sample, seed=(seed, draw, 1), pool=pool)
        kept.update(_name(result, class_id) for class_id in result.classes.tolist())
        lost.update((_name(result, label.class_id), label.reason) for label in result.trace.dropped)
        before.append(_sizes(sample))
        after.append(_sizes(result))
    found = Report(draws, kept, lost, np.concatenate(before), np.concatenate(after))
    if path is not None:
        found.figure().savefig(path)
    return found


def _name(sample: Sample, class_id: int) -> str:
    return sample.names[class_id] if sample.names else str(class_id)


def _sizes(sample: Sample) -> Array:
    return np.asarray(np.sqrt((sample.boxes[:, 2:] - sample.boxes[:, :2]).prod(1)))
