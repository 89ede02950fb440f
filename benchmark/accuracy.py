"""Dice and time of the default methods against N4 with Atropos, and against a random forest.

As a program: accuracy.py [PART...]. The parts are also taken from VOXCLASS_ACCURACY, separated by commas.
"""

import os
import sys
import time
from collections.abc import Callable, Sequence

import accuracy_cases as cases
import accuracy_peers as peers
import numpy as np
from accuracy_cases import WORK, Case
from common import THREADS, VOXCLASS, best_time, measure, print_row, read, run


def dice(labels: np.ndarray, case: Case) -> np.ndarray:
    truth = read(case.truth)
    return np.array(
        [2 * np.sum((labels == k) & (truth == k)) / (np.sum(labels == k) + np.sum(truth == k)) for k in case.scored]
    )


def segment(case: Case, *options: object, runs: int = 3) -> tuple[np.ndarray, float, float]:
    """Dice, and the seconds and megabytes of the quickest whole command."""
    output = WORK / f"{case.name}-ours.nii.gz"
    training = ["--training", case.training] if case.training else []
    command = [VOXCLASS, "segment", *case.images, *training, *options, "-o", output]
    seconds, megabytes = min(measure([command]) for _ in range(runs))
    return dice(read(output), case), seconds, megabytes


def atropos(case: Case) -> np.ndarray:
    """Its Dice. Its labels are kept between runs, since each takes half a minute."""
    output = WORK / f"{case.name}-atropos.nii.gz"
    if not output.exists():
        measure(peers.n4_atropos_commands(case, output))
    return dice(read(output), case)


def row(work: str, peer: str, theirs: np.ndarray, ours: np.ndarray, target: float | None = None) -> None:
    verdict = "" if target is None else f"{target:.3f}" + (" (missed)" if ours.mean() < target else "")
    each = " ".join(f"{value:.3f}" for value in ours)
    print_row(work, peer, f"{theirs.mean():.3f}", f"{ours.mean():.4f}", verdict, each)


def speed_row(work: str, peer: str, theirs: float, ours: float, target: float, memory: str = "") -> None:
    verdict = f"{target:g}×" + (" (missed)" if theirs / ours < target else "")
    print_row(work, peer, f"{theirs:.1f} s", f"{ours:.2f} s", verdict, f"{theirs / ours:.1f}×{memory}")


def brainweb() -> None:
    t1 = cases.brainweb("t1", ["t1"])
    peer_seconds, peer_megabytes = measure(peers.n4_atropos_commands(t1, WORK / "t1-atropos.nii.gz"))
    ours, seconds, megabytes = segment(t1, "--mask", t1.mask)
    row("BrainWeb T1", "N4 + Atropos", atropos(t1), ours, 0.967)
    speed_row(
        "whole command", "N4 + Atropos", peer_seconds, seconds, 30, f"; {megabytes:.0f} MB against {peer_megabytes:.0f}"
    )
    degraded = cases.brainweb("degraded", ["t1"], degraded=True)
    theirs = atropos(degraded)
    row(
        "BrainWeb T1, ±20% field, noise 6",
        "N4 + Atropos",
        theirs,
        segment(degraded, "--mask", t1.mask)[0],
        theirs.mean() + 0.015,
    )
    three = cases.brainweb("three", ["t1", "t2", "pd"])
    row("BrainWeb T1+T2+PD", "N4 + Atropos", atropos(three), segment(three, "--mask", t1.mask)[0], 0.970)


def ibsr() -> None:
    if not (subjects := cases.ibsr(labelled_only=False)):
        return
    ours = np.mean([segment(case, runs=1)[0] for case in subjects], axis=0)
    theirs = np.mean([atropos(case) for case in subjects], axis=0)
    kmeans = np.mean([dice(peers.kmeans(case), case) for case in subjects], axis=0)
    row(f"IBSR, {len(subjects)} subjects, grey and white", "N4 + Atropos", theirs, ours, theirs.mean() + 0.05)
    row("white matter alone", "k-means", kmeans[1:], ours[1:], kmeans[1])


def cohort() -> None:
    if not (subjects := cases.ibsr(labelled_only=True)):
        return
    trained, tested = subjects[::2], subjects[1::2]
    table, model = WORK / "cohort.csv", WORK / "cohort.json"
    lines = [f"{case.name},{case.images[0]},{case.truth},{case.mask}\n" for case in trained]
    table.write_text("id,image,labels,mask\n" + "".join(lines))
    run(VOXCLASS, "train", table, "-o", model, "--quiet")
    ours = np.mean([segment(case, "--model", model, "--mask", case.mask, runs=1)[0] for case in tested], axis=0)
    forest = peers.forest_from_cohort(trained)
    theirs = np.mean([dice(peers.apply_forest(forest, case), case) for case in tested], axis=0)
    row(f"IBSR, {len(tested)} subjects from {len(trained)} others", "forest", theirs, ours, theirs.mean() + 0.015)


def sparse() -> None:
    scores = []
    for case in [*cases.brats(), cases.histology()]:
        start = time.perf_counter()
        theirs = dice(peers.forest_from_training(case), case)
        peer_seconds = time.perf_counter() - start
        ours, seconds, _ = segment(case)
        scores.append((theirs[0], ours[0]))
        row(case.name, "forest", theirs, ours)
        if case.mask:
            speed_row("whole command", "forest", peer_seconds, seconds, 5)
    theirs, ours = np.transpose(scores)
    row("their mean", "forest", theirs, ours, theirs.mean())


def scribbles() -> None:
    case = cases.brainweb("scribbles", ["t1"], scribbled=True)
    peer_seconds, labels = best_time(lambda: peers.forest_from_training(case), runs=2)
    ours, seconds, _ = segment(case, "--mask", case.mask)
    row("BrainWeb T1 from strokes", "forest", dice(labels, case), ours)
    speed_row("whole command", "forest", peer_seconds, seconds, 5)


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in (brainweb, scribbles, sparse, ibsr, cohort)}


def main(names: Sequence[str] = ()) -> None:
    names = names or os.environ.get("VOXCLASS_ACCURACY", ",".join(PARTS)).split(",")
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part {', '.join(unknown)}: choose from {', '.join(PARTS)}.")
    if not cases.ibsr_folders():
        print("\nIBSR is skipped: VOXCLASS_IBSR names no folder of subjects.")
    print(f"\n## Accuracy ({THREADS} threads)\n")
    print("| Work | Peer | Peer's Dice or time | Ours | Target | By class, or ratio |\n|---|---|--:|--:|--:|---|")
    for name in names:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
