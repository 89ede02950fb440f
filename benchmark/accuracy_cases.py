"""The inputs of the accuracy suite, derived from the real data with fixed seeds."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import SimpleITK as sitk
from common import BUILD, read
from real_data import BRAINWEB, BRAINWEB_TISSUES, BRATS, HISTOLOGY, HISTOLOGY_LABELS, brats_files
from scipy import ndimage

WORK = BUILD / "accuracy"


@dataclass
class Case:
    """Files on one grid. Dice is taken for the `scored` labels."""

    name: str
    images: list[Path]
    mask: Path | None
    truth: Path
    scored: tuple[int, ...]
    training: Path | None = None


def write(name: str, values: np.ndarray, like: Path) -> Path:
    path = WORK / f"{name}.nii.gz"
    image = sitk.GetImageFromArray(values)
    image.CopyInformation(sitk.ReadImage(like))
    WORK.mkdir(parents=True, exist_ok=True)
    sitk.WriteImage(image, path)
    return path


def shade_and_add_noise(values: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """A smooth field that spans 0.8 to 1.2 inside the mask, then Rician noise of 6."""
    z, y, x = np.meshgrid(*(np.linspace(-1, 1, size) for size in values.shape), indexing="ij", sparse=True)
    shape = np.sin(1.5 * x + 0.5) * np.cos(1.2 * y) + 0.6 * z + 0.4 * y * z
    field = 0.8 + 0.4 * (shape - shape[inside].min()) / np.ptp(shape[inside])
    real, imaginary = np.random.default_rng(0).normal(0, 6, (2, *values.shape))
    return np.hypot(values * field + real, imaginary).astype(np.float32)


def draw_strokes(truth: np.ndarray, per_class: int, length: int) -> np.ndarray:
    """Straight in-plane strokes that start well inside a class and stop at its edge."""
    random = np.random.default_rng(0)
    strokes = np.zeros_like(truth)
    for label in np.unique(truth[truth > 0]):
        starts = np.argwhere(ndimage.binary_erosion(truth == label))
        for start in starts[random.choice(len(starts), per_class)]:
            angle = random.uniform(0, 2 * np.pi)
            step = np.array([0, np.sin(angle), np.cos(angle)])[-truth.ndim :]
            for distance in range(length):
                voxel = tuple(np.clip(np.rint(start + distance * step).astype(int), 0, np.array(truth.shape) - 1))
                if truth[voxel] != label:
                    break
                strokes[voxel] = label
    return strokes


def brainweb(name: str, contrasts: list[str], degraded: bool = False, scribbled: bool = False) -> Case:
    truth = BRAINWEB_TISSUES
    labels = read(truth)
    inside = labels > 0
    images = []
    for contrast in contrasts:
        values = read(BRAINWEB[contrast])
        values = shade_and_add_noise(values, inside) if degraded else values
        images.append(write(f"{name}-{contrast}", values * inside, truth))
    training = write(f"{name}-training", draw_strokes(labels, 60, 30), truth) if scribbled else None
    return Case(name, images, write("brainweb-mask", inside.astype(np.uint8), truth), truth, (1, 2, 3), training)


def ibsr_folders() -> list[Path]:
    """The subjects in the folder that VOXCLASS_IBSR names, each as NAME/NAME.nii.gz and NAME/NAME_seg.nii.gz."""
    root = os.environ.get("VOXCLASS_IBSR")
    return sorted(Path(root).resolve().glob("IBSR_*")) if root else []


def ibsr(labelled_only: bool) -> list[Case]:
    """The mask is the labelled voxels, or else the non-zero ones, as a user without labels would have it."""
    cases = []
    for folder in ibsr_folders():
        name = folder.name
        source = folder / f"{name}.nii.gz"
        labels = read(folder / f"{name}_seg.nii.gz").astype(np.uint8)
        mask = write(f"{name}-mask", ((labels if labelled_only else read(source)) > 0).astype(np.uint8), source)
        scored = (1, 2, 3) if labelled_only else (2, 3)
        cases.append(Case(name, [source], mask, write(f"{name}-truth", labels, source), scored))
    return cases


def brats() -> list[Case]:
    """Normal tissue (1) and whole tumour (2), labelled on the axial slices at the tumour's quartiles."""
    cases = []
    for folder in sorted(BRATS.glob("brats_*")):
        images, mask, tumour = brats_files(folder)
        labels = ((1 + (read(tumour) > 0)) * (read(mask) > 0)).astype(np.uint8)
        slices = np.percentile(np.nonzero(labels == 2)[0], [25, 50, 75]).astype(int)
        training = np.zeros_like(labels)
        training[slices] = labels[slices]
        truth = write(f"{folder.name}-truth", labels, mask)
        cases.append(Case(folder.name, images, mask, truth, (2,), write(f"{folder.name}-training", training, mask)))
    return cases


def histology() -> Case:
    training = write("histology-training", draw_strokes(read(HISTOLOGY_LABELS), 60, 40), HISTOLOGY_LABELS)
    return Case("histology", [HISTOLOGY], None, HISTOLOGY_LABELS, (2,), training)
