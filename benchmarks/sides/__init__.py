"""One module for each library in the speed benchmark.

Each has `recipe(name, photos)`, `step(name, image, boxes)` and perhaps `files(name, folder)`. They return a
function that does the work once, or None if the library cannot do it. That function starts from plain arrays,
so wrapping them in the library's own types is timed too. A step ends with pixels that are contiguous
in memory, since a mere view of the input leaves the work to whoever reads it.
"""

from itertools import chain, repeat

BATCH = 16


def endless_batches(dataset, collate):
    """Draw shuffled batches in this process, so that the time is one worker's."""
    from torch.utils.data import DataLoader

    loader = DataLoader(dataset, BATCH, shuffle=True, collate_fn=collate)
    return chain.from_iterable(repeat(loader)).__next__
