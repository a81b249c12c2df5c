"""Run each file of Node's cases here, on the files and values that the Python core gives."""

import gzip
import json
import os
import shutil
import subprocess
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage import data

import app  # noqa: F401 (registers every kind of file)
from pages.browser import finder_file, naming
from pages.recognise.payloads import steps
from pages.recognise.probe_view import probe_view
from pages.server import browser_code, files_of_sets
from pages.view.choices import Choices
from pca_core import Dataset, fit, load_photo, measures
from pca_core.arrays import to_pixels
from pca_core.beyond.outliers import robust_fit
from pca_core.faces.alignment import frame_of
from pca_core.faces.detector import detect
from pca_core.faces.finder import find_faces
from pca_core.faces.sample import sample
from pca_core.images.by_channel import cut_channels, rebuilt_from
from pca_core.images.channels import in_colour, in_grey
from pca_core.images.colours import signed
from pca_core.images.dataset import Traits
from pca_core.images.photos import fitted_to
from pca_core.images.placement import Placement
from pca_core.images.tone import cut
from pca_core.lesson.clouds import cloud
from pca_core.recognition.demonstration import demonstration
from pca_core.runtime.fits import cached_model
from tests.pictures import errors_in_own_tone, group_photo

FINDER = Path(__file__).with_name("finder.test.js")
TRAINING = FINDER.with_name("today.test.js")
CASES = sorted(set(FINDER.parent.glob("*.test.js")) - {FINDER, TRAINING})
pytestmark = pytest.mark.xdist_group("node")
SENTENCES = ["A face, a photo and a turning face", "Eigenface 3 of these faces", "Photos"]


def plane(seed):
    """Return a cloud with one outlier, and what the core finds in it."""
    rng = np.random.default_rng(seed)
    points = cloud(24, (3.5, 0.3), rng.uniform(0, 180), seed) + rng.uniform(-3, 3, 2)
    points[0] = rng.uniform(-12, 12, 2)
    model, robust = fit(points[:, None]), robust_fit(points, 1)
    return {
        "points": points,
        "mean": model.mean[0],
        "covariance": np.cov(points.T),
        "variances": model.variances,
        "axis": model.eigenfaces[0, 0],
        "feet": model.reconstruct(model.project(points[:, None], 1))[:, 0],
        "robust": vars(robust),
    }


def gesture(seed):
    """The photo is moved, grown and turned under a guide, which has the face at the origin."""
    x, y, width, angle, dx, dy, grow, turn = np.random.default_rng(seed).uniform(0.5, 2, 8)
    face, guide = Placement(99 * x, 99 * y, 99 * width, 60 * angle), Placement(0, 0, 1)
    after = guide.carried(Placement(0, 0, grow, 40 * turn), guide).carried(guide, face)
    shifted = guide.carried(Placement(dx, dy, 1), guide).carried(guide, face)
    changes = [({"grow": grow, "turn": 40 * turn}, after), ({"dx": dx, "dy": dy}, shifted)]
    return [(astuple(face), change, astuple(result)) for change, result in changes]


def by_hand(seed):
    # So few values that upright, round and straight clouds all come up.
    points = np.vstack([np.random.default_rng(seed).integers(-1, 2, (2, 2)), [0, 2]])
    xs, ys, C = *(" ".join(map(str, column)) for column in points.T), np.cov(points.T)
    return {"xs": xs, "ys": ys, "covariance": C, "eigenvalues": np.linalg.eigvalsh(C)[::-1]}


def deep_png(folder, photo, bits):
    """Return a PNG of 16 bits that uses only some of them, and what Python reads from it."""
    file = folder / f"{bits}.png"
    Image.fromarray(np.rint(photo / 255 * (2**bits - 1)).astype(np.uint16)).save(file)
    return {"name": file.name, "levels": load_photo(file)}


def toned(dataset):
    """Return a dim, warm picture in a set's frame, and how Python matches it to that set."""
    frame = frame_of(dataset)
    photo = to_pixels(fitted_to(data.astronaut(), frame.size) * [0.6, 0.5, 0.3])
    cuts = {"whole": [cut(photo, frame.face, frame)]}
    if not dataset.is_colour:
        cuts["channels"] = cut_channels(photo, frame.face, frame)
    tones = {
        name: [np.ravel([each.gain for each in some]), np.ravel([each.offset for each in some])]
        for name, some in cuts.items()
    }
    return {"frame": finder_file.frame(frame), "pixels": photo.ravel(), **tones}


def still(folder, name, photo, sets):
    """Return what Python finds in a photo, and makes of its largest face."""
    (folder / name).write_bytes(in_colour(photo).tobytes())
    faces, boxes = find_faces(photo), detect(in_grey(photo), 400)
    cuts = {}
    for set_name, dataset in sets.items() if faces else ():
        face, model = cut(photo, faces[0], frame_of(dataset)), cached_model(dataset)
        cuts[set_name] = {
            "frame": finder_file.frame(frame_of(dataset)),
            "own": face.own,
            "weights": model.project(face.matched),
            "errors": errors_in_own_tone(face, model),
        }
        if not dataset.is_colour and photo.ndim == 3:
            channels = cut_channels(photo, faces[0], frame_of(dataset))
            cuts[set_name]["colour"] = {
                "own": np.stack([each.own for each in channels], axis=-1),
                "weights": [model.project(each.matched) for each in channels],
                "rebuilt": rebuilt_from(model, channels, 25),
            }
    return {
        "name": name,
        "height": photo.shape[0],
        "width": photo.shape[1],
        "cuts": cuts,
        "boxes": sorted((*astuple(box.face), box.votes) for box in boxes),
        "faces": list(map(astuple, faces)),
    }


@pytest.fixture(scope="module")
def bases(orl, tinted):
    scaled = replace(tinted.as_kind(colour=False), traits=Traits(standardised=True))
    return {"orl": orl, "tinted": tinted, "scaled": scaled}


def write_json(file, values):
    file.write_text(json.dumps(values, default=lambda array: array.tolist()))


@pytest.fixture(scope="module")
def folder(tmp_path_factory, orl, orl_model, bases):
    if not shutil.which("node"):
        pytest.skip("Node is not installed; only these checks of the JavaScript need it")
    folder = tmp_path_factory.mktemp("values")

    def write(name, dataset, kind, indices):
        for index in indices:
            if content := files_of_sets.file(dataset, kind, index):
                file = folder / f"{name}-{kind.replace('.', f'-{index}.')}"
                file.write_bytes(gzip.decompress(content))

    sets = {"orl": orl}
    for noun in ("digit", "image"):
        sets[noun] = Dataset(noun, orl.images[:2], {}, traits=Traits(noun))
    for name, dataset in (sets | bases).items():
        write(name, dataset, "manifest.json", [0])
        write(name, dataset, "basis.bin", range(14))
    write("orl", orl, "face.json", [20, 57, 94])
    write("orl", orl, "weights.json", [0])
    write("orl", orl, "points.json", [0])
    write("orl", orl, "columns.json", [0, 1])

    weights, shown = orl_model.project(orl.images), demonstration(orl)
    rebuilt = orl_model.reconstruct(np.tri(400, 399, -1) * weights[57])  # row k has k weights
    (folder / "rebuilt").write_bytes(rebuilt.clip(0, 255).astype("<f4").tobytes())
    blend = 0.2 * weights[20] + 0.8 * weights[94]
    *_, probes = probe_view(orl, Choices())
    values = {
        "deepPngs": [deep_png(folder, orl.images[3], bits) for bits in (8, 12, 16)],
        "map": {
            "places": weights[:, [13, 1]],
            "face": orl_model.reconstruct([0, -2500, *[0] * 11, 900]),
        },
        "tones": [toned(dataset) for dataset in (orl, bases["tinted"])],
        "byHand": [by_hand(seed) for seed in range(40)],
        "planes": [plane(seed) for seed in range(20)],
        "gestures": [case for seed in range(10) for case in gesture(seed)],
        "said": {n: {s: naming.worded(d, s) for s in SENTENCES} for n, d in sets.items()},
        "scale": json.loads(browser_code.CODE["browser/scale.json"]),
        "colours": signed(np.linspace(-1.5, 1.5, 61)),
        "spreads": np.sqrt(orl_model.variances),
        "blend": blend,
        "distance": np.linalg.norm(blend - weights, axis=1).min(),
        "probeOptions": {
            **probes.blocks[0].options_with(lambda linked: linked.value),
            "steps": steps(shown.steps, shown.probes),
        },
        "orlErrors": measures.typical_error(orl_model, 400)[:31],
        "picture": {"pixels": orl.images[7], "sizes": np.linalg.svd(orl.images[7]).S},
        "verdicts": [each.judge(shown.probes) for each in shown.steps],
    }
    write_json(folder / "values.json", values)
    return folder


def run_node(folder, *cases):
    command, env = ["node", "--test", *cases], {**os.environ, "VALUES": str(folder)}
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert cases and result.returncode == 0, result.stdout


def test_the_javascript_agrees_with_the_core(folder):
    run_node(folder, *CASES)


@pytest.mark.slow
def test_the_autoencoder_and_the_layers_agree_with_the_core(folder):
    run_node(folder, TRAINING)


@pytest.mark.slow
def test_the_browsers_finder_agrees_with_pythons(folder, orl, bases):
    photos = {
        "astronaut": data.astronaut(),
        "group": group_photo(orl)[0],
        "sideways": np.ascontiguousarray(np.rot90(sample().photo)),
        "dark": data.astronaut()[:300, 80:380] // 16,
        "coffee": data.coffee()[::2, ::2].copy(),
    }
    stills = [still(folder, *pair, bases) for pair in photos.items()]
    write_json(folder / "finder.json", {"knowledge": finder_file.knowledge(), "stills": stills})
    run_node(folder, FINDER)
