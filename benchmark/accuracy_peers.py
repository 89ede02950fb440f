"""The peers of the accuracy suite."""

from pathlib import Path

import numpy as np
import SimpleITK as sitk
from accuracy_cases import WORK, Case
from common import read
from scipy import ndimage
from sklearn.cluster import KMeans
from sklearn.ensemble import RandomForestClassifier

FOREST_SAMPLES_PER_SUBJECT = 20_000


def n4_atropos_commands(case: Case, output: Path) -> list[list[str]]:
    corrected = [str(WORK / f"n4-{channel}.nii.gz") for channel in range(len(case.images))]
    common = ["-d", "3", "-x", str(case.mask)]
    n4 = [
        ["N4BiasFieldCorrection", *common, "-i", str(i), "-o", o] for i, o in zip(case.images, corrected, strict=True)
    ]
    channels = [word for path in corrected for word in ("-a", path)]
    model = ["-i", "KMeans[3]", "-m", "[0.2,1x1x1]", "-c", "[5,0]"]
    return [*n4, ["Atropos", *common, *channels, *model, "-o", str(output)]]


def inside(case: Case) -> np.ndarray:
    return read(case.mask) > 0 if case.mask else np.ones(read(case.truth).shape, bool)


def kmeans(case: Case) -> np.ndarray:
    mask = inside(case)
    values, inverse, counts = np.unique(read(case.images[0])[mask], return_inverse=True, return_counts=True)
    fit = KMeans(3, n_init=10, random_state=0).fit(values[:, None].astype(float), sample_weight=counts)
    labels = np.zeros(mask.shape, np.uint8)
    labels[mask] = 1 + fit.cluster_centers_[:, 0].argsort().argsort()[fit.labels_][inverse]
    return labels


def forest_features(case: Case, mask: np.ndarray, across_subjects: bool) -> np.ndarray:
    """Intensity, Gaussians of 1 and 3 voxels and gradient. Across subjects: z-scores, and position in the mask."""
    columns = []
    for path in case.images:
        image = sitk.ReadImage(path)
        values = sitk.GetArrayFromImage(image).astype(np.float32)
        for channel in np.moveaxis(values, -1, 0) if image.GetNumberOfComponentsPerPixel() > 1 else [values]:
            if across_subjects:
                channel = (channel - channel[mask].mean()) / channel[mask].std()
            smooth = [ndimage.gaussian_filter(channel, sigma) for sigma in (1, 3)]
            columns += [column[mask] for column in (channel, *smooth, ndimage.gaussian_gradient_magnitude(channel, 1))]
    if across_subjects:
        columns += [(index - index.min()) / np.ptp(index) for index in np.nonzero(mask)]
    return np.column_stack(columns).astype(np.float32)


def new_forest() -> RandomForestClassifier:
    return RandomForestClassifier(100, n_jobs=-1, random_state=0)


def predict(forest: RandomForestClassifier, features: np.ndarray, mask: np.ndarray) -> np.ndarray:
    labels = np.zeros(mask.shape, np.uint8)
    labels[mask] = forest.predict(features)
    return labels


def forest_from_training(case: Case) -> np.ndarray:
    assert case.training
    mask = inside(case)
    features = forest_features(case, mask, across_subjects=False)
    training = read(case.training)[mask]
    return predict(new_forest().fit(features[training > 0], training[training > 0]), features, mask)


def forest_from_cohort(cohort: list[Case]) -> RandomForestClassifier:
    random = np.random.default_rng(0)
    rows, labels = [], []
    for case in cohort:
        mask = inside(case)
        chosen = random.choice(mask.sum(), FOREST_SAMPLES_PER_SUBJECT, replace=False)
        rows.append(forest_features(case, mask, across_subjects=True)[chosen])
        labels.append(read(case.truth)[mask][chosen])
    return new_forest().fit(np.vstack(rows), np.concatenate(labels))


def apply_forest(forest: RandomForestClassifier, case: Case) -> np.ndarray:
    mask = inside(case)
    return predict(forest, forest_features(case, mask, across_subjects=True), mask)
