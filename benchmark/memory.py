"""A 2 GiB volume through every method in 512 MiB. Needs about 6 GB of disk."""

import filecmp
import shutil
import sys
import time
from pathlib import Path

import numpy as np
from common import VOXCLASS, WORK, read, run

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


def measure(*arguments: object) -> tuple[float, float]:
    """Seconds and peak resident MiB. A child of this process would inherit its peak, so a small one stands between."""
    launcher = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    start = time.perf_counter()
    peak = run(sys.executable, "-S", "-c", launcher, VOXCLASS, "segment", *arguments, "--quiet")
    return time.perf_counter() - start, int(peak) / 1024


def main() -> int:
    FOLDER.mkdir(parents=True, exist_ok=True)
    run(VOXCLASS, "phantom", "-o", FOLDER, "--size", 256)
    t1, strokes = read(FOLDER / "t1.nii.gz"), read(FOLDER / "scribbles.nii.gz")
    inputs = [(write_volume(f"t1-{n}.mha", t1, n), write_volume(f"strokes-{n}.mha", strokes, n, True)) for n in (1, 4)]
    print("\n## Memory: 1024³ int16 with a gradient feature, under --memory 512M\n")
    print(
        "| Method | Peak (MiB) | Seconds | Time per voxel against 256³ | Labels against one piece |\n|---|--:|--:|--:|---|"
    )
    failures = 0
    for method in ("kmeans", "bayes", "knn", "parzen", "mixture"):
        small, large = (
            [image, "--method", method, "--features", "intensity,gradient:1"]
            + ([] if method in ("kmeans", "mixture") else ["--training", training])
            for image, training in inputs
        )
        base = min(measure(*small, "-o", FOLDER / "small.mha")[0] for _ in range(3))
        seconds, peak = measure(*large, "--memory", "512M", "-o", FOLDER / "pieces.mha")
        measure(*large, "--memory", "12G", "-o", FOLDER / "whole.mha")
        same = filecmp.cmp(FOLDER / "pieces.mha", FOLDER / "whole.mha", shallow=False)
        failures += not same or peak > 512
        print(
            f"| {method} | {peak:.0f} | {seconds:.1f} | {seconds / 64 / base:.2f}× | {'identical' if same else 'DIFFERENT'} |",
            flush=True,
        )
    shutil.rmtree(FOLDER)
    return failures
