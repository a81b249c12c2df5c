"""Write a few lines of Python that rebuild one face at one k, as the app does."""

from pca_core.images.dataset import Dataset

IMAGES_FILE = "eigenfaces-images.npz"
PRINT = 'print(f"{kept:.1%} of the variance; error {error:.1f} grey levels")'


def with_pca_core(dataset: Dataset, face: int, k: int) -> str:
    if dataset.traits.standardised:
        fitting = [
            "scale = images.std(axis=0)",
            "scale[scale == 0] = 1",
            "model = fit(images / scale)",
            f"weights = model.project(images[{face}] / scale, k={k})",
            "rebuilt = model.reconstruct(weights) * scale",
        ]
    else:
        fitting = [
            "model = fit(images)",
            f"weights = model.project(images[{face}], k={k})",
            "rebuilt = model.reconstruct(weights)",
        ]
    return "\n".join(
        [
            "from pca_core import fit, load_dataset\n",
            f"images = {loading(dataset)}.images",
            *fitting,
            f"\nkept = model.kept[{k}]",
            *_report(face),
        ]
    )


def with_scikit_learn(dataset: Dataset, face: int, k: int) -> str:
    if dataset.traits.prepared:
        loader = "import numpy as np"
        images = f'np.load("{IMAGES_FILE}")["images"]'
    else:
        loader = "from pca_core import load_dataset"
        images = f"{loading(dataset)}.images"
    imports = [loader, "from sklearn.decomposition import PCA"]
    rows = "rows = images.reshape(len(images), -1)"
    rebuilt = f"pca.mean_ + weights @ pca.components_[:{k}]"
    if dataset.traits.standardised:
        imports.append("from sklearn.preprocessing import StandardScaler")
        rows += "\nscaler = StandardScaler().fit(rows)\nrows = scaler.transform(rows)"
        rebuilt = f"scaler.inverse_transform([{rebuilt}])"
    return "\n".join(
        [
            *imports,
            f"\nimages = {images}",
            rows,
            "pca = PCA().fit(rows)",
            f"weights = pca.transform(rows[[{face}]])[0, :{k}]",
            f"row = {rebuilt}",
            "rebuilt = row.reshape(images.shape[1:])",
            f"\nkept = pca.explained_variance_ratio_[:{k}].sum()",
            *_report(face),
        ]
    )


def loading(dataset: Dataset) -> str:
    """Return the call that opens a set in Python."""
    source = IMAGES_FILE if dataset.traits.prepared else dataset.name
    colour = ", colour=True" if dataset.is_colour else ""
    return f'load_dataset("{source}"{colour})'


def _report(face: int) -> list[str]:
    return [f"error = ((images[{face}] - rebuilt) ** 2).mean() ** 0.5", PRINT]
