"""Real voxels as packed, standardised feature vectors, the same for us and for the peers."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from common import read, write
from real_data import BRAINWEB, BRAINWEB_TISSUES, BRATS, CT, CT_ORGANS, HISTOLOGY, HISTOLOGY_LABELS, brats_files
from scipy import ndimage


@dataclass
class Problem:
    name: str
    features: np.ndarray
    truth: np.ndarray
    training: np.ndarray

    @property
    def examples(self) -> tuple[np.ndarray, np.ndarray]:
        return self.features[self.training], self.truth[self.training]

    def files(self) -> tuple[Path, Path]:
        """The features as an image one row high, and its training labels."""
        labels = np.zeros(len(self.truth), np.uint8)
        labels[self.training] = self.truth[self.training]
        return write("features.mha", self.features[None, None], vector=True), write("training.mha", labels[None, None])


def pack(name: str, columns: list[np.ndarray], truth: np.ndarray, examples: int) -> Problem:
    """The voxels whose true label is above 0."""
    inside = truth > 0
    features = np.stack([column[inside] for column in columns], axis=1).astype(np.float64)
    features = ((features - features.mean(axis=0)) / features.std(axis=0)).astype(np.float32)
    training = np.sort(np.random.default_rng(0).choice(len(features), examples, replace=False))
    return Problem(name, features, truth[inside].astype(np.uint8), training)


@cache
def brain_columns() -> list[np.ndarray]:
    """T1, its gradient, a landmark distance; T2 and PD; then smoothed channels and further gradients."""
    t1, t2, pd = (read(BRAINWEB[contrast]).astype(np.float32) for contrast in ("t1", "t2", "pd"))
    z, y, x = np.meshgrid(*map(np.arange, t1.shape), indexing="ij", sparse=True)
    distance = np.sqrt((x - 90.0) ** 2 + (y - 126.0) ** 2 + (z - 72.0) ** 2)
    gradients = [ndimage.gaussian_gradient_magnitude(channel, 1) for channel in (t1, t2, pd)]
    smooth = [
        ndimage.gaussian_filter(channel, sigma) for channel, sigma in ((t1, 1), (t2, 1), (pd, 1), (t1, 3), (t2, 3))
    ]
    return [t1, gradients[0], distance, t2, pd, *smooth, *gradients[1:]]


def brain(features: int, examples: int = 20_000) -> Problem:
    name = f"{features} feature{'s' * (features > 1)}" + (
        f", {examples:,} training voxels" if examples != 20_000 else ""
    )
    return pack(name, brain_columns()[:features], read(BRAINWEB_TISSUES), examples)


def brain_contrasts() -> Problem:
    return pack("T1+T2+PD", [brain_columns()[i] for i in (0, 3, 4)], read(BRAINWEB_TISSUES), 20_000)


def brain_parcels() -> Problem:
    """Twenty classes: each tissue cut into slabs, of which the features tell little."""
    tissues = read(BRAINWEB_TISSUES)
    slab = np.minimum(np.arange(tissues.shape[1]) * 7 // 200, 6)[None, :, None]
    return pack(
        "20 classes", brain_columns()[:5], np.where(tissues > 0, np.maximum((tissues - 1) * 7 + slab, 1), 0), 20_000
    )


def histology() -> Problem:
    tile = read(HISTOLOGY)
    labels = read(HISTOLOGY_LABELS)
    return pack("RGB histology", [tile[..., i] for i in range(3)], labels, 20_000)


def tumour() -> Problem:
    channels, mask, labels = brats_files(BRATS / "brats_2013_pat0001_1")
    truth = (read(labels) + 1) * (read(mask) > 0)
    return pack("BraTS", [read(channel) for channel in channels], truth, 20_000)


def abdomen() -> Problem:
    """Every voxel of a CT: organs, bones and muscles as one class, the rest as the other."""
    ct = read(CT).astype(np.float32)
    organs = read(CT_ORGANS)
    return pack("CT", [ct, ndimage.gaussian_gradient_magnitude(ct, 1)], 1 + (organs > 0), 20_000)
