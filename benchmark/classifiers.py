"""One comparison for each classifier: fit and predict on every voxel of a problem, and check the answers."""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import faiss
import mlpack
import numpy as np
from common import THREADS, WORK, Table, best_time, ours, read
from problems import Problem
from pykdtree.kdtree import KDTree
from scipy import spatial, special
from sklearn import cluster, discriminant_analysis
from sklearnex.cluster import KMeans as OneDalKMeans
from threadpoolctl import threadpool_limits

# Peers whose time is proportional to the voxels and long are timed on every n-th voxel, and their time multiplied by n.
SHARE = 40


def agreement(mine: np.ndarray, theirs: np.ndarray, tied: np.ndarray | None = None) -> tuple[str, bool]:
    same = (mine.ravel() == theirs)[slice(None) if tied is None else ~tied].mean()
    return f"{100 * same:.3f}% of labels", same >= 0.999


def posterior_error(expected: np.ndarray, rows: slice | np.ndarray, check: tuple[str, bool]) -> tuple[str, bool]:
    error = np.abs(read(WORK / "posteriors.mha").reshape(-1, expected.shape[1])[rows] - expected).max()
    return f"{check[0]}, posteriors within {error:.1e}", check[1] and error <= 1e-3


def objective(features: np.ndarray, centres: np.ndarray) -> float:
    return float(spatial.distance.cdist(features, centres, "sqeuclidean").min(axis=1).sum())


def spread(features: np.ndarray, labels: np.ndarray) -> float:
    """The k-means objective of a labelling."""
    clusters = (features[labels == label] for label in np.unique(labels))
    return float(sum(len(rows) * rows.var(axis=0, dtype=float).sum() for rows in clusters))


def kmeans(table: Table, problem: Problem, classes: int, target: float, faiss_target: float) -> None:
    x = problem.features
    mine = ours("kmeans", problem.files()[0], classes=classes, scaling="none", model=WORK / "model.json", runs=15)
    centres = np.array([entry["mean"] for entry in json.loads((WORK / "model.json").read_text())["classes"]])
    cost = objective(x, centres)
    best = objective(
        x, cluster.KMeans(classes, n_init=10 if classes < 10 else 2, random_state=0).fit(x).cluster_centers_
    )
    work = f"k-means, k = {classes}, {problem.name}"

    seconds, _ = best_time(lambda: OneDalKMeans(classes, n_init=1, random_state=0).fit(x).labels_)
    check = (f"objective {100 * (cost / best - 1):+.3f}% on scikit-learn's best", cost <= 1.001 * best)
    table.row(work, "oneDAL, one start", seconds, mine.seconds, target, check)

    def with_faiss() -> np.ndarray:
        model = faiss.Kmeans(x.shape[1], classes)
        model.train(x)
        model.index.search(x, 1)
        return np.asarray(model.centroids)

    seconds, found = best_time(with_faiss)
    theirs = objective(x, found)
    check = (f"objective {100 * (cost / theirs - 1):+.3f}%", cost <= 1.001 * theirs)
    table.row(work, "faiss", seconds, mine.seconds, faiss_target, check)


def bayes(table: Table, problem: Problem, covariance: str, target: float) -> None:
    image, training = problem.files()
    mine = ours("bayes", image, training=training, covariance=covariance, scaling="none", runs=15)
    full = covariance == "full"
    peer = (
        discriminant_analysis.QuadraticDiscriminantAnalysis
        if full
        else discriminant_analysis.LinearDiscriminantAnalysis
    )
    seconds, labels = best_time(lambda: peer().fit(*problem.examples).predict(problem.features))
    work = f"{'Quadratic' if full else 'Linear'} Bayes, {problem.name}"
    table.row(work, "scikit-learn", seconds, mine.seconds, target, agreement(mine.output, labels))


def knn(
    table: Table, problem: Problem, target: float, posterior_target: float | None = None, metric: str = "euclidean"
) -> None:
    k = 15
    image, training = problem.files()
    x, (examples, classes) = problem.features, problem.examples
    power = {"manhattan": 1, "chebyshev": np.inf, "minkowski:3": 3, "minkowski:1.5": 1.5}.get(metric, 2)
    if metric == "cosine":
        x, examples = (rows / np.linalg.norm(rows, axis=1, keepdims=True) for rows in (x, examples))
    some = np.ascontiguousarray(x[::SHARE])

    peers = {}
    if power != 2:
        peers["SciPy, search alone*"] = (
            SHARE * best_time(lambda: spatial.KDTree(examples).query(some, k, p=power, workers=THREADS))[0]
        )
    elif x.shape[1] <= 8:
        peers["pykdtree, search alone"] = best_time(lambda: KDTree(examples).query(x, k), runs=3)[0]
    else:
        peers["pykdtree, search alone*"] = SHARE * best_time(lambda: KDTree(examples).query(some, k))[0]
        peers["faiss, search alone*"] = SHARE * best_time(lambda: faiss.knn(some, examples, k))[0]
    peer = min(peers, key=peers.__getitem__)

    distances, neighbours = spatial.KDTree(examples).query(some, k + 1, p=power, workers=THREADS)
    values = np.unique(classes)
    votes = (classes[neighbours[:, :k], None] == values).mean(axis=1)
    tied = distances[:, k] - distances[:, k - 1] < 1e-5
    if tied.mean() > 0.5:
        votes, tied = shared_votes(some, examples, classes, k), np.zeros(len(some), bool)

    options: dict[str, Any] = {"training": training, "metric": metric, "scaling": "none", "samples": "all", "runs": 3}
    work = f"kNN, {problem.name}" + (f", {metric}" if metric != "euclidean" else "")
    for suffix, goal, more in (
        ("", target, {}),
        (", posteriors", posterior_target, {"posteriors": WORK / "posteriors.mha"}),
    ):
        if goal is not None:
            mine = ours("knn", image, **(options | more))
            check = agreement(mine.output.ravel()[::SHARE], values[votes.argmax(axis=1)], tied)
            if more:
                check = posterior_error(votes[~tied], np.arange(len(x))[::SHARE][~tied], check)
            table.row(work + suffix, peer, peers[peer], mine.seconds, goal, check)


def shared_votes(queries: np.ndarray, examples: np.ndarray, classes: np.ndarray, k: int) -> np.ndarray:
    """By brute force, with the examples tied at the k-th distance sharing the remaining votes."""
    distinct, inverse = np.unique(queries, axis=0, return_inverse=True)
    members = (classes[:, None] == np.unique(classes)).astype(float)
    votes = []
    for query in distinct:
        distances = np.linalg.norm(examples - query.astype(float), axis=1)
        edge = np.partition(distances, k - 1)[k - 1]
        sure, tied = distances < edge - 1e-6, np.abs(distances - edge) <= 1e-6
        votes.append((members[sure].sum(axis=0) + members[tied].mean(axis=0) * (k - sure.sum())) / k)
    return np.array(votes)[inverse.ravel()]


def window_sums(queries: np.ndarray, examples: np.ndarray, classes: np.ndarray, bandwidth: float) -> np.ndarray:
    """The exact sum as fast as NumPy and BLAS give it: single precision, in blocks that stay in the cache."""
    members = (classes[:, None] == np.unique(classes)).astype(np.float32)
    rate = np.float32(0.5 / bandwidth**2)
    right = np.vstack([2 * rate * examples.T, -rate * (examples**2).sum(axis=1), np.full(len(examples), -rate)])
    left = np.column_stack([queries, np.ones(len(queries), np.float32), (queries**2).sum(axis=1)])

    def block(first: int) -> np.ndarray:
        exponents = left[first : first + 16] @ right
        # The floor spares the peer slow subnormal numbers.
        return np.asarray(np.exp(np.maximum(exponents, -80, out=exponents), out=exponents) @ members)

    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        return np.concatenate(list(pool.map(block, range(0, len(left), 16))))


def exact_posteriors(queries: np.ndarray, examples: np.ndarray, classes: np.ndarray, bandwidth: float) -> np.ndarray:
    members = classes[:, None] == np.unique(classes)
    blocks = np.array_split(queries, len(queries) // 100)
    exponents = (spatial.distance.cdist(block, examples, "sqeuclidean") / (-2 * bandwidth**2) for block in blocks)
    return np.concatenate([special.softmax(block, axis=1) @ members for block in exponents])


def parzen(table: Table, problem: Problem, target: float, posterior_target: float | None = None) -> None:
    bandwidth = 0.2
    image, training = problem.files()
    x, (examples, classes) = problem.features, problem.examples
    step = SHARE * max(1, len(examples) // 20_000)
    seconds = step * best_time(lambda: window_sums(x[::step], examples, classes, bandwidth), runs=1)[0]
    rows = slice(None, None, 4 * step)
    expected = exact_posteriors(x[rows], examples, classes, bandwidth)
    labels = np.unique(classes)[expected.argmax(axis=1)]

    options: dict[str, Any] = {"training": training, "bandwidth": bandwidth, "scaling": "none", "samples": "all"}
    mine = ours("parzen", image, **options, runs=2)
    check = agreement(mine.output.ravel()[rows], labels)
    table.row(f"Parzen, {problem.name}", "NumPy and BLAS*", seconds, mine.seconds, target, check)
    if x.shape[1] == 1:

        def with_mlpack() -> np.ndarray:
            parts = (examples[classes == value].astype(float) for value in np.unique(classes))
            settings = {"bandwidth": bandwidth, "rel_error": 1e-3}
            sums = [
                len(part) * mlpack.kde(reference=part, query=x.astype(float), **settings)["predictions"]
                for part in parts
            ]
            return np.unique(classes)[np.argmax(sums, axis=0)]

        theirs, found = best_time(with_mlpack, runs=1)
        table.row(
            f"Parzen, {problem.name}", "mlpack, dual tree", theirs, mine.seconds, 10, agreement(mine.output, found)
        )
    if posterior_target is not None:
        mine = ours("parzen", image, **options, posteriors=WORK / "posteriors.mha", runs=1)
        check = posterior_error(expected, rows, agreement(mine.output.ravel()[rows], labels))
        table.row(
            f"Parzen, {problem.name}, posteriors", "NumPy and BLAS*", seconds, mine.seconds, posterior_target, check
        )
