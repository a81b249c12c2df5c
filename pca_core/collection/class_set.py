"""Turn the approved faces into a data set, and fit it at most once a second."""

import secrets
import threading
import time
import weakref
from collections import deque
from dataclasses import replace

import numpy as np

from pca_core import pca
from pca_core.arrays import read_only
from pca_core.collection.register import Gift, Register
from pca_core.datasets import aligned
from pca_core.errors import InputError
from pca_core.images.dataset import Dataset, Traits
from pca_core.images.placement import Frame
from pca_core.runtime import fits
from pca_core.runtime.hosting import CLASS

# In colour. A crop is given in its own tone, so the numbers of the tint are not used.
FRAME: Frame = replace(aligned.FRAME, tint=(0.0, 0.0, 0.0))
# Dot products with these random directions keep angles roughly, but give no picture back.
SKETCH = np.random.default_rng().choice(np.array([-1, 1], np.int8), (76 * 64 * 3, 256))
PAUSE_SECONDS = 1.0
RECENT_SETS = 3  # earlier sets stay, for pages that are still loading them


class ClassSet:
    def __init__(self) -> None:
        self.register = Register()
        self.fits = 0
        self._recent = deque[Dataset](maxlen=RECENT_SETS)
        self._tokens = weakref.WeakKeyDictionary[Dataset, tuple[str, ...]]()
        self._sketches = np.empty((0, SKETCH.shape[1]))
        self._fitted_at = -PAUSE_SECONDS
        self._lock = threading.Lock()

    def current(self) -> Dataset:
        with self._lock:
            if not self._is_current():
                time.sleep(max(0, self._fitted_at + PAUSE_SECONDS - time.monotonic()))
            if not self._is_current():
                self._recent.append(self._fitted(self.register.approved))
            dataset = self._recent[-1]
        self.drop_withdrawn()
        return self.current() if self.is_withdrawn(dataset) else dataset

    def owners(self, dataset: Dataset) -> list[str]:
        """Return the owner of each face of a set. A face that has been withdrawn has none."""
        owners = {gift.token: gift.owner for gift in self.register.gifts}
        return [owners.get(token, "") for token in self._tokens[dataset]]

    def is_withdrawn(self, dataset: Dataset) -> bool:
        """Tell whether a set comes from the class, and holds a face that has been withdrawn."""
        if dataset.name != CLASS:
            return False
        alive = {gift.token for gift in self.register.gifts}
        secret = dataset.traits.secret
        known = list(self._tokens.items())
        return not any(d.traits.secret == secret and alive >= set(tokens) for d, tokens in known)

    def drop_withdrawn(self) -> None:
        with self._lock:
            self._recent = deque((d for d in self._recent if not self.is_withdrawn(d)), RECENT_SETS)

    def _is_current(self) -> bool:
        tokens = tuple(gift.token for gift in self.register.approved)
        return bool(self._recent) and self._tokens[self._recent[-1]] == tokens

    def _fitted(self, gifts: list[Gift]) -> Dataset:
        if len(gifts) < 2:
            raise InputError("The class needs two faces before it is a set.")
        images = np.array([gift.crop for gift in gifts])
        frame = replace(FRAME.toned_like(images), tint=())
        traits = Traits(frame=frame, prepared=True, secret=secrets.token_hex(16))
        dataset = Dataset(CLASS, images, {"subject": np.array(_names(gifts))}, traits=traits)
        model = self._signed_as_before(pca.fit(images))
        fits.adopt(dataset, model)
        self._tokens[dataset] = tuple(gift.token for gift in gifts)
        self._fitted_at = time.monotonic()
        self.fits = self.fits + 1
        return dataset

    def _signed_as_before(self, model: pca.Model) -> pca.Model:
        """Give the eigenfaces the signs that they had in the last fit.

        The old ones may hold a withdrawn face, so only a sketch of each is stored.
        """
        sketches = model.rows(model.eigenfaces) @ SKETCH
        count = min(model.rank, len(self._sketches))
        signs = np.ones(model.rank)
        signs[:count] = np.where((sketches[:count] * self._sketches[:count]).sum(axis=1) < 0, -1, 1)
        self._sketches = sketches * signs[:, None]
        return replace(model, eigenfaces=read_only(model.eigenfaces * signs[:, None, None, None]))


def _names(gifts: list[Gift]) -> list[str]:
    """Return a name for each owner: their latest nickname, or a number."""
    nicknames = {gift.owner: "" for gift in gifts} | {
        g.owner: g.nickname for g in gifts if g.nickname
    }
    names: dict[str, str] = {}
    for number, (owner, nickname) in enumerate(nicknames.items(), 1):
        name = nickname or f"No. {number}"
        names[owner] = f"{name} ({number})" if name in names.values() else name
    return [names[gift.owner] for gift in gifts]
