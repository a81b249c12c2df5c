"""Fills the cache with what pages open on, while the browser starts or the class sits down."""

from pages.browser import payloads
from pages.server import gzip_static
from pages.shared import error_figure, scatter_figure
from pages.track import footage
from pca_core import Dataset
from pca_core.beyond import tsne
from pca_core.beyond.sample import on_sample
from pca_core.datasets import cached_dataset
from pca_core.faces.sample import sample, without_sample
from pca_core.lesson.held_out import held_out
from pca_core.recognition import bench, experiments
from pca_core.recognition.demonstration import demonstration
from pca_core.runtime import hosting, worker


def run(for_a_class: bool) -> None:
    orl = cached_dataset("orl")
    payloads.manifest(hosting.choices.dataset or orl)
    worker.wake()
    if not for_a_class:
        return
    gzip_static.pack()
    _files(hosting.choices.dataset or orl)
    scatter_figure.scatter(orl, 1, 2, "subject", None).to_json()
    error_figure.total_error(orl, False)
    aligned = cached_dataset("orl-aligned")
    payloads.manifest(aligned)
    _files(without_sample(aligned))
    sample()
    demonstration(orl)
    held_out(orl)
    cached_dataset("digits")
    on_sample(tsne.maps, orl, tsne.PERPLEXITY)
    footage.warm_up()
    for split in ("photo", "random"):
        experiments.curves(orl, split, False, bench.Method())
        experiments.pixel_accuracies(orl, split)


def _files(dataset: Dataset) -> None:
    for kind in ("manifest.json", "basis.bin", "thumbnails.jpg"):
        index = 0
        while payloads.file(dataset, kind, index):
            index += 1
