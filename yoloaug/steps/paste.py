"""Copy-paste: objects cut out along their polygons."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

from yoloaug import geometry
from yoloaug.checks import Array, Size, check_choice, check_number
from yoloaug.layer import Layer
from yoloaug.sample import Sample
from yoloaug.scene import Scene
from yoloaug.steps.base import Step
from yoloaug.steps.canvas import Letterbox
from yoloaug.steps.parameters import Parameter
from yoloaug.steps.partners import partners
from yoloaug.trace import Values


class CopyPaste(Step):
    """Paste copies of the share `fraction` of the objects that have polygons. Others are never copied.

    Args:
        source: "mirror" copies the canvas's own objects, mirrored left to right. "pool" takes them from
            another image of the same split, letterboxed onto the canvas.
        max_cover: A copy is skipped if its box covers this share or more of any box already there.

    A label under a paste keeps its outline and loses visibility, which the pipeline's filter then tests.
    """

    limits: ClassVar = {"fraction": (0, 1)}
    also_draws = ("partners", "objects")

    def __init__(
        self, fraction: Parameter = 0.5, source: str = "mirror", max_cover: float = 0.3, *, p: float = 1
    ) -> None:
        super().__init__(fraction=fraction, p=p)
        self.source = check_choice(source, "CopyPaste's source", ("mirror", "pool"))
        self.max_cover = check_number(max_cover, "CopyPaste's max_cover", 0)

    def apply(self, scene: Scene, values: Values) -> None:
        from yoloaug.labels.occlusion import overlap

        if self.source == "pool":
            (donor,) = partners(scene, values, 1)
            Letterbox(scene.size).apply(donor, {})
            onto = np.eye(3)
        else:
            donor, onto, values["partners"] = scene, geometry.flip_x(scene.size[0]), []
        present = _in_view(scene)
        offered = present if donor is scene else _in_view(donor)
        pictures = {picture.stencil or picture: picture for picture in donor.pictures}
        # Once the canvas is painted, the pixels under an earlier paste are gone.
        lost = {layer: _covered(layer, scene.size) for layer in donor.labelled if layer not in pictures}
        objects = [
            (layer, n, box)
            for layer, n, box in offered
            if layer.sample.polygons and layer.sample.polygons[n] and n not in lost.get(layer, ())
        ]
        if (rng := scene.run.rng) is not None:
            values["objects"] = rng.permutation(len(objects))[
                : round(values["fraction"] * len(objects))
            ].tolist()
        if not all(0 <= choice < len(objects) for choice in values["objects"]):
            raise ValueError(
                f"objects is {values['objects']}; there are {len(objects)} with polygons in view"
            )

        taken = np.array([box for _, _, box in present]).reshape(-1, 4)
        for layer, n, source_box in (objects[choice] for choice in values["objects"]):
            box = np.sort(geometry.map_points(onto, source_box.reshape(2, 2)), 0).ravel()
            if (overlap(taken, box) >= self.max_cover * (taken[:, 2:] - taken[:, :2]).prod(1)).any():
                continue
            taken = np.vstack((taken, box))
            cuts = layer.planes(scene.size)
            paste = Layer(_one_object(layer.sample, n), onto.dot(layer.matrix), cuts, layer.first_label + n)
            for beneath in scene.labelled:
                beneath.pastes += (paste,)
            picture = pictures.get(layer, donor.pictures[0])  # after a colour step, the painted canvas
            scene.add([replace(picture, matrix=onto.dot(picture.matrix), stencil=paste)], [paste])


def _in_view(scene: Scene) -> list[tuple[Layer, int, Array]]:
    """Each object that shows on the canvas: its layer, its index there, and its box."""
    from yoloaug.labels.outlines import carry

    carried = ((layer, carry(layer, scene.size, "corners")) for layer in scene.labelled)
    return [(layer, n, o.boxes[n]) for layer, o in carried for n in np.flatnonzero(o.in_view > 0).tolist()]


def _covered(layer: Layer, canvas: Size) -> set[int]:
    """The objects of a layer that lie partly under a paste."""
    from yoloaug.labels.occlusion import uncovered_share
    from yoloaug.labels.outlines import carry

    if not layer.pastes:
        return set()
    own, *pastes = (carry(each, canvas, "corners") for each in (layer, *layer.pastes))
    return set(np.flatnonzero(uncovered_share(own, pastes) < 1).tolist())


def _one_object(sample: Sample, n: int) -> Sample:
    kinds = ("boxes", "classes", "polygons", "oriented", "keypoints", "visibility")
    return sample.replace(
        **{k: labels[n : n + 1] for k in kinds if (labels := getattr(sample, k)) is not None}
    )
