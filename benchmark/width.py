"""What the headline table leaves out. The target throughout is to be no slower than the peer."""

import json
from dataclasses import replace
from functools import partial

import classifiers
import numpy as np
import problems
from common import THREADS, UNTRAINED_METHODS, VOXCLASS, WORK, Table, best_time, ours, print_row, run
from problems import Problem
from sklearn import model_selection, neighbors


def all_methods(table: Table, problem: Problem) -> None:
    classifiers.kmeans(table, problem, len(np.unique(problem.truth)), target=1, faiss_target=1)
    trained_methods(table, problem)


def trained_methods(table: Table, problem: Problem, posterior_target: float | None = None) -> None:
    classifiers.bayes(table, problem, "full", target=1)
    classifiers.knn(table, problem, 1, posterior_target)
    classifiers.parzen(table, problem, 1, posterior_target)


def automatic_choices(table: Table, problem: Problem) -> None:
    """The peers only choose; we choose and then label every voxel."""
    image, training = problem.files()
    examples, classes = problem.examples
    folds = list(model_selection.KFold(5).split(examples))

    def choose_neighbors(candidates: list[float]) -> float:
        grid = {"n_neighbors": list(map(int, candidates))}
        search = model_selection.GridSearchCV(neighbors.KNeighborsClassifier(n_jobs=-1), grid, cv=folds, refit=False)
        return float(search.fit(examples, classes).best_score_)

    def choose_bandwidth(candidates: list[float]) -> float:
        def accuracy(bandwidth: float, kept: np.ndarray, held: np.ndarray) -> float:
            sums = classifiers.window_sums(examples[held], examples[kept], classes[kept], bandwidth)
            return float((np.unique(classes)[sums.argmax(axis=1)] == classes[held]).mean())

        return max(float(np.mean([accuracy(bandwidth, *fold) for fold in folds])) for bandwidth in candidates)

    def compare(method: str, option: str, peer: str) -> None:
        mine = ours(method, image, 2, THREADS, training=training, model=WORK / "model.json", **{option: "auto"})
        scores = {
            float(entry["value"]): entry["score"]
            for entry in json.loads((WORK / "model.json").read_text())["choices"][0]["candidates"]
        }
        seconds, best = best_time(
            lambda: (choose_neighbors if method == "knn" else choose_bandwidth)(list(scores)), runs=1
        )
        check = (
            f"validated accuracy {max(scores.values()):.3f} against {best:.3f}",
            max(scores.values()) > best - 0.02,
        )
        table.row(f"Automatic {option}, {problem.name}", peer, seconds, mine.seconds, 1, check)

    compare("knn", "neighbors", "scikit-learn, choosing alone")
    compare("parzen", "bandwidth", "NumPy and BLAS, choosing alone")


def threads(table: Table, problem: Problem) -> None:
    image, training = problem.files()
    for method in ("kmeans", "bayes", "knn", "parzen"):
        labels = {} if method == "kmeans" else {"training": training}
        one, all_ = (ours(method, image, 3, count, bandwidth=0.2, **labels) for count in (1, THREADS))
        same = bool((one.output == all_.output).all())
        table.row(
            f"{method}, {problem.name}", "ourselves on one thread", one.seconds, all_.seconds, 1, ("identical", same)
        )


def start_up() -> None:
    folder = WORK / "small"
    run(VOXCLASS, "phantom", "-o", folder, "--size", 64)
    print("\n| Whole command on 64³ voxels | Seconds |\n|---|--:|")
    for method in ("kmeans", "bayes", "knn", "parzen", "mixture", "auto"):
        training = [] if method in UNTRAINED_METHODS else ["--training", folder / "scribbles.nii.gz"]
        command = [
            VOXCLASS,
            "segment",
            folder / "t1.nii.gz",
            "-o",
            folder / "labels.nii.gz",
            "--method",
            method,
            *training,
        ]
        print_row(method, f"{best_time(partial(run, *command))[0]:.3f}")


def sample_sizes() -> None:
    print("\n| Method | Samples | BrainWeb T1+T2+PD | BraTS | Seconds on BrainWeb |\n|---|--:|--:|--:|--:|")
    both = (problems.tumour(), problems.brain_contrasts())
    for method, default in (("kmeans", 65_536), ("bayes", 200_000), ("knn", 100_000), ("parzen", 50_000)):
        for samples in (default // 8, default, default * 4):
            cells = []
            for problem in both:
                image, training = replace(problem, training=np.arange(len(problem.truth))).files()
                if method == "kmeans":
                    mine = ours(method, image, 3, samples=samples, scaling="none")
                    every = ours(method, image, 1, samples="all", scaling="none")
                    excess = classifiers.spread(problem.features, mine.output.ravel()) / classifiers.spread(
                        problem.features, every.output.ravel()
                    )
                    cells.append(f"objective {100 * (excess - 1):+.3f}%")
                else:
                    mine = ours(method, image, 1, samples=samples, training=training)
                    cells.append(f"{100 * (mine.output.ravel() != problem.truth).mean():.2f}% wrong")
            print_row(method, f"{samples:,}", cells[1], cells[0], f"{mine.seconds:.3g}")


def main() -> int:
    table = Table("Width")
    for problem in (problems.brain_contrasts(), problems.histology(), problems.abdomen(), problems.brain_parcels()):
        all_methods(table, problem)
    tumour = problems.tumour()
    classifiers.kmeans(table, tumour, 5, target=1, faiss_target=1)
    trained_methods(table, tumour, posterior_target=1)
    for examples in (200, 200_000):
        trained_methods(table, problems.brain(3, examples))
    brain = problems.brain(3)
    for metric in ("manhattan", "chebyshev", "minkowski:3", "minkowski:1.5", "cosine"):
        classifiers.knn(table, brain, 1, metric=metric)
    automatic_choices(table, brain)
    threads(table, brain)
    start_up()
    sample_sizes()
    return table.disagreements
