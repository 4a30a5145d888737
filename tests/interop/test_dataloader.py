import multiprocessing

import pytest

import yoloaug as ya

torch = pytest.importorskip("torch")
STARTS = [name for name in ("fork", "spawn") if name in multiprocessing.get_all_start_methods()]


def two_epochs(seeded, **options):
    data = ya.Augmented(ya.examples(), ya.recipes.yolov5(64))
    sampler = ya.EpochSampler(data) if seeded else None
    loader = torch.utils.data.DataLoader(data, 2, sampler=sampler, collate_fn=ya.collate, **options)
    drawn = []
    for _ in range(2):
        for images, targets in loader:
            assert (images.shape, images.dtype, targets.dtype) == ((2, 3, 64, 64), torch.uint8, torch.float32)
            drawn += [image.numpy().tobytes() for image in images]
    return drawn


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("persistent", [False, True])
def test_the_plainest_loop_never_repeats_a_draw(start, persistent):
    drawn = two_epochs(False, num_workers=2, persistent_workers=persistent, multiprocessing_context=start)
    assert len(set(drawn)) == 8


@pytest.mark.parametrize(
    ("workers", "persistent", "start"), [(1, False, STARTS[0]), *((2, True, s) for s in STARTS)]
)
def test_the_sampler_gives_the_same_run_for_any_workers(workers, persistent, start):
    drawn = two_epochs(
        True, num_workers=workers, persistent_workers=persistent, multiprocessing_context=start
    )
    assert drawn == two_epochs(True)
    assert len(set(drawn)) == 8
