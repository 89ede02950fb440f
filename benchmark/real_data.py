"""Where the real data lies, for the suites that share it."""

from pathlib import Path

from common import DATA

BRAINWEB = {
    "t1": DATA / "brainweb" / "brainweb165a10f17.mha",
    "t2": DATA / "brainweb" / "brainweb1e5a10f17.mha",
    "pd": DATA / "brainweb" / "brainweb1e1a10f20.mha",
}
BRAINWEB_TISSUES = DATA / "brainweb" / "labels_csf_gm_wm.mha"
HISTOLOGY = DATA / "histology" / "TCGA-A7-A13E-01Z-00-DX1.png"
HISTOLOGY_LABELS = HISTOLOGY.with_name(f"{HISTOLOGY.stem}_labels.png")
BRATS = DATA / "brats2015"
CT = DATA / "ct" / "example_ct.nii.gz"
CT_ORGANS = DATA / "ct" / "example_seg_fast_force_split.nii.gz"


def brats_files(folder: Path) -> tuple[list[Path], Path, Path]:
    """A subject's channels, brain mask and tumour labels."""
    channels = [folder / f"{contrast}_subtrMeanDivStd.nii.gz" for contrast in ("Flair", "T1c")]
    return channels, folder / "brainmask.nii.gz", folder / "OTMultiClass.nii.gz"
