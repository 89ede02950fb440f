"""The headline table: each method against its fastest peer on BrainWeb."""

import classifiers
import numpy as np
import problems
from common import TIME_ITK, VOXCLASS, WORK, Table, best_time, ours, read, run, time_program, write
from real_data import BRAINWEB, BRAINWEB_TISSUES

T1 = BRAINWEB["t1"]


def whole_volume_kmeans(table: Table) -> None:
    voxels = read(T1).ravel()
    theirs = time_program(TIME_ITK, "kmeans", T1, 10, 50, 100, 140, runs=1)
    mine = ours("kmeans", T1, classes=4, runs=15)
    excess = classifiers.spread(voxels, mine.output.ravel()) / classifiers.spread(voxels, theirs.output.ravel()) - 1
    check = (f"objective {100 * excess:+.3f}%", excess <= 1e-3)
    table.row("k-means, k = 4, whole T1 volume", "ITK", theirs.seconds, mine.seconds, 300, check)


def features(table: Table) -> None:
    for name in ("smooth", "gradient"):
        theirs = time_program(TIME_ITK, name, T1)
        mine = ours("features", T1, features=f"{name}:1", runs=15)
        error = np.abs(mine.output - theirs.output).mean() / theirs.output.mean()
        check = (f"mean difference {100 * error:.2f}%", error < 0.03)
        table.row(f"Feature {name}:1", "ITK, recursive", theirs.seconds, mine.seconds, 5, check)


def commands(table: Table) -> None:
    tissues = read(BRAINWEB_TISSUES)
    image = write("t1.nii.gz", read(T1) * (tissues > 0))
    strokes = write("strokes.nii.gz", tissues * (np.random.default_rng(0).random(tissues.shape) < 0.01))
    labels, copy = WORK / "labels.nii.gz", WORK / "copy.nii.gz"

    def compare(method: str, *options: object) -> None:
        mine, _ = best_time(
            lambda: run(VOXCLASS, "segment", image, "-o", labels, "--method", method, *options, "--quiet")
        )
        # The peer gets its labels uncompressed, which costs it next to nothing.
        write("labels.mha", read(labels))
        theirs, _ = best_time(lambda: run(TIME_ITK, 1, "copy", image, copy, WORK / "labels.mha"))
        right = (read(labels) == tissues)[tissues > 0].mean()
        check = (f"{100 * right:.1f}% of the true labels", right > 0.9)
        table.row(f"Whole `{method}` command", "ITK, reading and writing alone", theirs, mine, 1, check)

    compare("kmeans")
    compare("bayes", "--training", strokes)


def main() -> int:
    table = Table("Speed")
    brains = [problems.brain(count) for count in (1, 3, 5)]
    for brain in brains:
        classifiers.kmeans(table, brain, 3, target=10, faiss_target=2)
    whole_volume_kmeans(table)
    for covariance, target in (("full", 10), ("shared", 3)):
        for brain in brains:
            classifiers.bayes(table, brain, covariance, target)
    for brain in brains:
        classifiers.knn(table, brain, target=10, posterior_target=4)
    classifiers.knn(table, problems.brain(12), target=4)
    for brain in brains:
        classifiers.parzen(table, brain, target=100, posterior_target=30)
    features(table)
    commands(table)
    return table.disagreements
