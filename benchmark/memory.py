"""A 2 GiB volume through every method in 512 MiB. Needs about 6 GB of disk."""

import shutil
from pathlib import Path

import numpy as np
from common import TIME_FILTER, UNTRAINED_METHODS, VOXCLASS, WORK, measure, print_row, read, run

FOLDER = WORK / "memory"


def write_volume(name: str, voxels: np.ndarray, copies: int, only_first: bool = False) -> Path:
    """`voxels` repeated along each axis, slice by slice."""
    kind = {"int16": "MET_SHORT", "uint8": "MET_UCHAR"}[voxels.dtype.name]
    size = " ".join(str(copies * length) for length in reversed(voxels.shape))
    with (FOLDER / name).open("wb") as file:
        file.write(
            f"ObjectType = Image\nNDims = 3\nDimSize = {size}\nElementType = {kind}\nElementDataFile = LOCAL\n".encode()
        )
        for z in range(copies * len(voxels)):
            np.tile(voxels[z % len(voxels)] * (z < len(voxels) or not only_first), (copies, copies)).tofile(file)
    return FOLDER / name


def segment(*arguments: object) -> tuple[float, float]:
    return measure([[VOXCLASS, "segment", *arguments, "--quiet"]])


def main() -> int:
    FOLDER.mkdir(parents=True, exist_ok=True)
    run(VOXCLASS, "phantom", "-o", FOLDER, "--size", 256)
    t1, strokes = read(FOLDER / "t1.nii.gz"), read(FOLDER / "scribbles.nii.gz")
    inputs = [(write_volume(f"t1-{n}.mha", t1, n), write_volume(f"strokes-{n}.mha", strokes, n, True)) for n in (1, 4)]
    print("\n## Memory: 1024³ int16 with a gradient feature, under --memory 512M\n")
    print("| Method | Peak (MiB) | Seconds | Time per voxel against 256³ | Labels against one piece |")
    print("|---|--:|--:|--:|---|")
    failures = 0
    for method in ("kmeans", "bayes", "knn", "parzen", "mixture"):
        small, large = (
            [image, "--method", method, "--features", "intensity,gradient:1"]
            + ([] if method in UNTRAINED_METHODS else ["--training", training])
            for image, training in inputs
        )
        base = min(segment(*small, "-o", FOLDER / "small.mha")[0] for _ in range(3))
        seconds, peak = segment(*large, "--memory", "512M", "-o", FOLDER / "pieces.mha")
        # The filter holds the whole volume at once. Its mask is where the command found no padding.
        settings = ["features=intensity,gradient:1", "modality=auto", f"mask={FOLDER / 'pieces.mha'}"]
        settings += [f"training={inputs[1][1]}"] * ("--training" in large)
        run(TIME_FILTER, 1, method, inputs[1][0], FOLDER / "whole.mha", *settings)
        pieces, whole = (np.memmap(FOLDER / name, mode="r")[-(1024**3) :] for name in ("pieces.mha", "whole.mha"))
        same = np.array_equal(pieces, whole)
        failures += not same or peak > 512
        verdict = "identical" if same else "DIFFERENT"
        print_row(method, f"{peak:.0f}", f"{seconds:.1f}", f"{seconds / 64 / base:.2f}×", verdict)
    shutil.rmtree(FOLDER)
    return failures
