"""What the benchmark's suites share: paths, running our programs, and the table of ratios."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import SimpleITK as sitk

BUILD = Path(__file__).resolve().parent.parent / "build"
DATA = BUILD / "test" / "data"
WORK = BUILD / "bench"
VOXCLASS = BUILD / "bin" / "voxclass"
TIME_FILTER = BUILD / "bin" / "time_filter"
TIME_ITK = BUILD / "bin" / "time_itk"
UNTRAINED_METHODS = ("kmeans", "mixture")
THREADS = len(os.sched_getaffinity(0))

T = TypeVar("T")


def read(path: Path) -> np.ndarray:
    return sitk.GetArrayFromImage(sitk.ReadImage(str(path)))


def write(name: str, voxels: np.ndarray, vector: bool = False) -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    sitk.WriteImage(sitk.GetImageFromArray(voxels, isVector=vector), str(WORK / name))
    return WORK / name


def best_time(work: Callable[[], T], runs: int = 5, patience: float = 3.0) -> tuple[float, T]:
    """The shortest of up to `runs` runs; no further one starts after `patience` seconds."""
    times: list[float] = []
    while True:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        if len(times) == runs or sum(times) > patience:
            return min(times), result


def run(*command: object, threads: int = THREADS) -> str:
    environment = {**os.environ, "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": str(threads)}
    return subprocess.run(
        list(map(str, command)), env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


# A child's peak memory starts from its parent's, so a small interpreter stands between.
MEASURE = (
    "import resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
)


def measure(commands: Sequence[Sequence[object]]) -> tuple[float, float]:
    """Seconds in all, and the most megabytes of any."""
    costs = [tuple(map(float, run(sys.executable, "-S", "-c", MEASURE, *command).split())) for command in commands]
    return sum(cost[0] for cost in costs), max(cost[1] for cost in costs)


@dataclass
class Timed:
    seconds: float
    output: np.ndarray


def time_program(program: Path, work: str, image: Path, *rest: object, runs: int = 5, threads: int = THREADS) -> Timed:
    """Runs time_filter or time_itk, and gives the shortest run with its output."""
    output = WORK / f"{program.name}.mha"
    times = run(program, runs, work, image, output, *rest, threads=threads)
    return Timed(min(map(float, times.split())), read(output))


def ours(method: str, image: Path, runs: int = 5, threads: int = THREADS, **options: Any) -> Timed:
    settings = (f"{name}={value}" for name, value in options.items())
    return time_program(TIME_FILTER, method, image, *settings, runs=runs, threads=threads)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


class Table:
    """Prints Markdown rows as they come, and remembers whether the answers agreed."""

    def __init__(self, title: str) -> None:
        self.disagreements = 0
        print(f"\n## {title} ({THREADS} threads)\n")
        print("| Work | Peer | Peer (s) | Ours (s) | Ratio | Target | Agreement |\n|---|---|--:|--:|--:|--:|---|")

    def row(self, work: str, peer: str, theirs: float, mine: float, target: float, check: tuple[str, bool]) -> None:
        self.disagreements += not check[1]
        missed = " (missed)" if theirs / mine < target else ""
        agreement = check[0] + ("" if check[1] else " DISAGREES")
        print_row(
            work, peer, f"{theirs:.3g}", f"{mine:.3g}", f"{theirs / mine:.1f}×", f"{target:g}×{missed}", agreement
        )
