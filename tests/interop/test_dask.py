import joblib
import pytest

import yoloaug as ya
from yoloaug.datasets import augment

distributed = pytest.importorskip("distributed")


def test_a_cluster_writes_the_same_bytes(tmp_path):
    def export(name, jobs):
        augment(ya.examples(), ya.recipes.yolov5(64), tmp_path / name, copies=10, jobs=jobs)
        return {path.name: path.read_bytes() for path in (tmp_path / name).rglob("*.*")}

    client = distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None)
    with client, joblib.parallel_config(backend="dask"):
        on_cluster = export("cluster", -1)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    assert on_cluster == export("alone", 1)
