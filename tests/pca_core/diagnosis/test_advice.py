"""The advised lines are run in the student's own program, and must mend it."""

import itertools
import shutil
import subprocess

import numpy as np
import pytest
from scipy.io import savemat

from pca_core import diagnose
from pca_core.diagnosis.files import diagnose_file
from pca_core.diagnosis.mistakes import MISTAKES
from pca_core.images.resize import shrink_pixels

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
N = 30
# For faces and eigenfaces as rows. {X}, {A}, {V} and {W} turn an array that is in columns, and
# what is assigned is turned back. Each step is in NumPy, and then in MATLAB.
STEPS = {
    "centre": ("mean = {X}.mean(axis=0)\nA = {X} - mean", "mu = sum({X}) / n;\nA = {X} - mu;"),
    "product": ("G = {A} @ {A}.T", "G = {A} * {A}';"),
    "solve": (
        "values, vectors = np.linalg.eigh(G)\nvectors = vectors[:, ::-1][:, :k]",
        "[vectors, values] = eig((G + G') / 2);\nvectors = vectors(:, end:-1:end-k+1);",
    ),
    "lift": ("V = vectors.T @ {A}", "V = vectors' * {A};"),
    "normalise": (
        "V = {V} / np.linalg.norm({V}, axis=1, keepdims=True)",
        "V = {V} ./ sqrt(sum({V} .^ 2, 2));",
    ),
    "spread": ("variances = np.var({A} @ {V}.T, axis=0)", "variances = var({A} * {V}');"),
    "project": ("W = {A} @ {V}.T", "W = {A} * {V}';"),
    "rebuild": ("rebuilt = mean.reshape(1, -1) + {W} @ {V}", "rebuilt = mu(:)' + {W} * {V};"),
}
ALL = ("k = n", "k = n;")
# For each mistake: the steps that it replaces. The advice is run after the last of them.
SLIPS = {
    "not-centred": {"centre": ("mean = 0 * {X}[0]\nA = {X} * 1.0", "mu = 0 * sum({X});\nA = {X};")},
    "wrong-mean": {"product": ("G = np.cov({A})", "G = cov({A}');")},
    "uint8-overflow": {
        "centre": (
            "X = {X}.real.astype(np.uint8)\nmean = {X}.mean(axis=0).astype(np.uint8)\n"
            "A = 1.0 * ({X} - mean)",
            "X = uint8({X});\nmu = sum(double({X})) / n;\n"
            "A = double({X} - repmat(uint8(mu), n, 1));",
        )
    },
    "standardised": {
        "centre": (
            "mean = {X}.mean(axis=0)\nA = ({X} - mean) / {X}.std(axis=0)",
            "mu = sum({X}) / n;\nA = ({X} - mu) ./ std({X});",
        )
    },
    "gram-vectors": {"lift": ("V = vectors.T", "V = vectors';"), "normalise": ("", "")},
    "rows-for-columns": {
        "solve": (
            "vectors = np.linalg.eigh(G)[1][::-1][:k].T",
            "[vectors, values] = eig((G + G') / 2);\nvectors = vectors(end:-1:end-k+1, :)';",
        )
    },
    "unsorted": {
        "solve": (
            "vectors = np.linalg.eigh(G)[1][:, 1 : k + 1]",
            "[vectors, values] = eig((G + G') / 2);\nvectors = vectors(:, 2:k+1);",
        )
    },
    "not-converged": {
        "solve": (
            "vectors = np.eye(n)[:, :k]\n"
            "for _ in range(25): vectors = np.linalg.qr(G @ vectors)[0]",
            "vectors = eye(n, k);\nfor i = 1:25; [vectors, R] = qr(G * vectors, 0); end;",
        )
    },
    "skipped-leading": {
        "solve": (
            "vectors = np.linalg.eigh(G)[1][:, ::-1][:, 3 : k + 3]",
            "[vectors, values] = eig((G + G') / 2);\nvectors = vectors(:, end-3:-1:end-k-2);",
        )
    },
    "not-unit-length": {"start": ALL, "normalise": ("", "")},
    "display-scaled": {
        "show": (
            "V = ({V} - V.min()) / (V.max() - V.min())",
            "V = ({V} - min(V(:))) / (max(V(:)) - min(V(:)));",
        )
    },
    "noise-vector": {"start": ALL, "show": ("", "")},
    "wrong-variances": {
        "spread": ("variances = np.std({A} @ {V}.T, axis=0)", "variances = std({A} * {V}');")
    },
    "weights-not-centred": {"project": ("W = {X} @ {V}.T", "W = {X} * {V}';")},
    "mean-not-added": {"rebuild": ("rebuilt = {W} @ {V}", "rebuilt = {W} * {V};")},
}
ORDER = ["start", *list(STEPS)[:5], "show", *list(STEPS)[5:]]
LAYOUTS = [
    set(itertools.compress(["XA", "V", "W"], on)) for on in itertools.product([0, 1], repeat=3)
]
TYPES = {
    "float64": np.asarray,
    "float32": np.float32,
    "matrix": np.asmatrix,
    "complex": np.complex128,
}


@pytest.fixture(scope="module")
def faces(orl):
    return shrink_pixels(orl.images[:N], (14, 12)).reshape(N, -1).astype(float)


def program(mistake, layout, is_matlab, advice=None):
    turn = "'" if is_matlab else ".T"
    in_columns = {*"".join(layout), *(["rebuilt"] if "XA" in layout else [])}
    steps = {**STEPS, **SLIPS[mistake]}
    lines = []
    for step in ORDER:
        code = steps.get(step, ("", ""))[is_matlab]
        if advice and step == "show":
            code = ""  # the advice is to draw a copy instead
        for line in code.format(
            **{a: a + turn if a in in_columns else a for a in "XAVW"}
        ).splitlines():
            name, _, value = line.partition(" = ")
            end = ";" if is_matlab else ""
            lines.append(
                f"{name} = ({value.rstrip(';')}){turn}{end}" if name in in_columns else line
            )
        if advice and step == list(SLIPS[mistake])[-1]:
            lines += advice
        if mistake == "gram-vectors" and step == "show" and not advice:
            break  # nothing later has a shape that fits
    return "\n".join(lines)


def advice_in(diagnosis):
    lines = str(diagnosis).partition("  Mend   ")[2].partition("  Read   ")[0]
    return [line.strip() for line in lines.strip().splitlines()]


def test_every_mistake_of_a_fit_has_a_program():
    assert list(SLIPS) == [name for name, mistake in MISTAKES.items() if mistake.ways]


@pytest.mark.slow
@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("mistake", SLIPS)
def test_advice_in_numpy(faces, mistake, kind):
    for layout in LAYOUTS:
        images = faces.T if "XA" in layout else faces

        def run(advice=None, images=images, layout=layout):
            scope = {"np": np, "X": TYPES[kind](images), "n": N, "k": 12}
            exec(program(mistake, layout, False, advice), scope)
            names = {
                "eigenfaces": "V",
                "weights": "W",
                "variances": "variances",
                "rebuilt": "rebuilt",
                "mean": "mean",
            }
            return diagnose(images, **{name: scope.get(letter) for name, letter in names.items()})

        before = run()
        assert before.mistakes[0] == mistake, (layout, before)
        assert (after := run(advice_in(before))).ok, (layout, before, after)


@pytest.mark.slow
def test_advice_in_octave(faces, tmp_path):
    if not shutil.which("octave"):
        pytest.skip("Octave is not installed.")
    savemat(tmp_path / "faces.mat", {"faces": faces})
    cases = list(itertools.product(SLIPS, LAYOUTS))

    def run(advice):
        script = []
        for place, (mistake, layout) in enumerate(cases):
            turn = "'" if "XA" in layout else ""
            script += [f"clear; load faces.mat; X = faces{turn}; n = {N}; k = 12;"]
            script += [program(mistake, layout, True, advice[place])]
            script += [
                f"save('-v7', '{place}.mat', 'X', 'mu', 'V*', 'W*', 'variances*', 'rebuilt*');"
            ]
        (tmp_path / "homework.m").write_text("\n".join(script), "utf-8")
        done = subprocess.run(
            ["octave", "--no-gui", "-qf", "homework.m"],
            cwd=tmp_path,
            capture_output=True,
            timeout=120,
        )
        assert not done.returncode, done.stderr[-500:]
        return [diagnose_file(tmp_path / f"{place}.mat") for place in range(len(cases))]

    before = run([None] * len(cases))
    for case, first, second in zip(cases, before, run(list(map(advice_in, before))), strict=True):
        assert first.mistakes[0] == case[0] and second.ok, (case, first, second)


@pytest.mark.parametrize("axis", [0, -1])
def test_advice_for_eigenfaces_as_pictures(faces, axis):
    A = faces - faces.mean(axis=0)
    V = np.moveaxis((np.linalg.eigh(A @ A.T)[1].T[::-1] @ A).reshape(N, 14, 12), 0, axis)
    scope = {"np": np, "V": V, "X": faces, "mean": faces.mean(axis=0).reshape(14, 12)}
    exec("\n".join(advice_in(diagnose(faces, eigenfaces=V))), scope)
    rows = np.moveaxis(scope["V"], axis, 0).reshape(N - 1, -1)
    given = {"mean": scope["mean"], "eigenfaces": scope["V"]}
    exec("\n".join(advice_in(diagnose(faces, **given, weights=faces @ rows.T))), scope)
    assert diagnose(faces, **given, weights=scope["W"]).ok


def test_advice_for_a_test_set(faces):
    X, test = faces[::2], faces[1::2][:9]
    V = np.linalg.svd(X - X.mean(axis=0), full_matrices=False).Vh[:5].T
    given = {"test_images": test, "eigenfaces": V}
    scope = {"X_test": test, "V": V, "mean": X.mean(axis=0)}
    exec("\n".join(advice_in(diagnose(X, **given, weights=(test - test.mean(axis=0)) @ V))), scope)
    assert diagnose(X, **given, weights=scope["W"]).ok
