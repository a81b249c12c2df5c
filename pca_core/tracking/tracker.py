"""Follow a face by eigentracking (Black and Jepson, 1996) with a particle filter.

A particle is a guess at the state: centre x and y, the logarithm of the scale, and the angle. In
each frame the particles take a random step, each cuts out a patch, and those whose patch lies near
the subspace have the most offspring. The best patches go on to teach the subspace.
If the first patch is a face, `face_watch.py` checks that the later ones are too.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from pca_core.arrays import Array, Floats, Pixels, to_pixels
from pca_core.images.placement import Placement
from pca_core.images.resize import shrink_one
from pca_core.tracking import checks
from pca_core.tracking.basis import Basis
from pca_core.tracking.face_watch import LOOK_EVERY, FaceWatch

SIDE = 32
BATCH = 5
FACE_SHAPE = 1.2  # the height of a box round a face, over its width
STEP = 0.07  # of the box's size
SCALE_STEP = 0.005
ANGLE_STEP = 0.0125
SHARPNESS = 30  # a particle with 1/30 more squared error than the best has 1/e of its weight
SHOWN_PARTICLES = 80
AT_ONCE = 100  # patches, which then fit in the processor's cache
# Below this, nothing is learnt and steps are longer. A higher limit would also stop the learning
# just when it is needed, as a head turns away.
LOST_LIKENESS = 0.33
LOST_STRIDE = 2
# After a cut, a stranger's face would pass that limit, and be learnt within a few frames.
CUT = 0.5  # the correlation of a whole frame with the one before
AFTER_A_CUT = 0.9  # of the recent likeness, which a patch must then regain
FOUND_LIKENESS = 0.4  # that a face needs to be taken for the lost one, if nobody else is about
UNSEEN_AT_THE_END = 8  # frames, after which a face that has not come back counts as gone


@dataclass(frozen=True)
class Settings:
    particles: int = 600
    components: int = 16
    forgetting: float = 0.95
    learn: bool = True
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Sighting:
    """A sighting is what was found in one frame."""

    centre: tuple[float, float]
    size: tuple[float, float]
    angle: float  # degrees, clockwise
    error: float  # root mean square, in grey levels
    lost: bool  # whether the patch looks like nothing that was learnt
    gone: bool  # whether the face is known to have left the box
    unseen_for: int  # frames since the box was last seen to hold a face, if it ever did
    cloud: Array  # the centres of some of the particles
    patch: Pixels
    rebuilt: Pixels
    basis: Basis  # that it was found with


@dataclass(frozen=True, eq=False)
class Track:
    centres: Floats  # (n, 2), as (x, y)
    lost: Array  # (n,), true where the box is off the face, or like nothing that was learnt


def track(frames: ArrayLike, box: Sequence[float], *, seed: int = 0) -> Track:
    """Follow the first frame's (left, top, width, height) through a stack (n, h, w).

    >>> from pca_core import load_dataset
    >>> scene = np.pad(load_dataset("orl").images[0], 30)
    >>> frames = [np.roll(scene, 2 * step, axis=1) for step in range(5)]
    >>> centres = track(frames, (40, 50, 72, 80)).centres
    >>> bool(abs(centres[-1, 0] - centres[0, 0] - 8) < 2)  # it has moved 8 pixels to the right
    True
    """
    stack = checks.as_frames(frames)
    tracker = Tracker(checks.as_box(box, stack.shape[1:]), Settings(seed=seed))
    found = [
        (seen.centre, seen.lost, seen.gone, seen.unseen_for) for seen in map(tracker.see, stack)
    ]
    centres, lost, gone, unseen_for = map(np.array, zip(*found, strict=True))
    return Track(centres, lost | off_the_face(gone, unseen_for))


def off_the_face(gone: Array, unseen_for: Array) -> Array:
    """Return (n,): once a face is known to be gone, it has been gone since it was first missed."""
    off = np.zeros(len(gone), bool)
    known = np.append(gone[:-1], gone[-1] or unseen_for[-1] >= UNSEEN_AT_THE_END)
    for frame in np.flatnonzero(known):
        first_failed_look = frame - unseen_for[frame] + LOOK_EVERY
        off[first_failed_look : frame + 1] = True
    return off


@dataclass(eq=False)
class Tracker:
    box: checks.Rectangle
    settings: Settings
    _basis: Basis | None = None
    _batch: list[Array] = field(default_factory=list)
    _lost: bool = False
    _last_frame: Array | None = None
    _recent_likeness: float = 1
    _needed_likeness: float = LOST_LIKENESS
    _watch: FaceWatch | None = None
    _face_basis: Basis | None = None  # as it was when the box was last seen to hold the face

    def __post_init__(self) -> None:
        left, top, width, height = self.box
        self._rng = np.random.default_rng(self.settings.seed)
        self._particles = np.tile(
            [left + width / 2, top + height / 2, 0, 0], (self.settings.particles, 1)
        )

    def see(self, frame: Array) -> Sighting:
        """Take in the next frame."""
        is_first = self._basis is None
        states = self._particles if is_first else self._stepped(frame.shape)
        cut = _cutter(frame, self.box[2:], np.exp(states[:, 2].mean()))
        basis = self._basis = self._basis or Basis.of(cut(states[:1])[0])
        groups = np.split(states, range(AT_ONCE, len(states), AT_ONCE))
        errors = np.concatenate([basis.errors(cut(group)) for group in groups])
        best = int(errors.argmin())
        patch = cut(states[best : best + 1])[0]
        rebuilt = basis.reconstruct(patch)

        weights = np.exp(
            -SHARPNESS * (errors - errors[best]) / (errors[best] + 1), dtype=np.float64
        )
        self._particles = self._rng.choice(states, len(states), p=weights / weights.sum())
        self._judge(frame, _likeness(patch, rebuilt))
        if self.settings.learn and not self._lost:
            self._learn(basis, patch)

        x, y, log_scale, angle = states[best].tolist()
        width, height = (np.exp(log_scale) * np.array(self.box[2:])).tolist()
        box = Placement(x, y, np.sqrt(width * height / FACE_SHAPE), float(np.degrees(angle)))
        error = float(np.sqrt(errors[best]))
        if is_first:
            self._watch = FaceWatch.over(frame, box)
            self._face_basis = basis
        elif self._watch:
            self._watch.look(frame, box, error / max(float(patch.std()), 1))
        gone, unseen_for = self._follow_up(frame, box)
        return Sighting(
            (x, y),
            (width, height),
            box.angle,
            error,
            self._lost,
            gone,
            unseen_for,
            states[:SHOWN_PARTICLES, :2].copy(),
            to_pixels(patch).reshape(SIDE, SIDE),
            to_pixels(rebuilt).reshape(SIDE, SIDE),
            basis,
        )

    def _judge(self, frame: Array, likeness: float) -> None:
        """Decide whether the face is lost."""
        coarse = shrink_one(frame, (12, 16))
        if self._last_frame is not None and _is_cut(self._last_frame, coarse):
            self._needed_likeness = max(LOST_LIKENESS, AFTER_A_CUT * self._recent_likeness)
        self._last_frame = coarse
        self._lost = likeness < self._needed_likeness
        if not self._lost:
            self._needed_likeness = LOST_LIKENESS
            self._recent_likeness += (likeness - self._recent_likeness) / BATCH

    def _follow_up(self, frame: Array, box: Placement) -> tuple[bool, int]:
        """Act on the watch.

        Return whether the face has left the box, and for how long it has not been seen.
        """
        if not (watch := self._watch):
            return False, 0
        gone, unseen_for = watch.is_gone, watch.unseen_for
        if not unseen_for and not self._lost:
            self._face_basis = self._basis
        # The tracker that does not learn shows what a template alone can do, so it gets no help.
        faces = watch.search(frame) if self.settings.learn or gone else []
        in_the_box = [face for face in faces if abs(face.centre - box.centre) < box.width / 2]
        if in_the_box and not self._lost:
            watch.see(frame, in_the_box[0])
        elif faces and self.settings.learn and (face := self._find_again(frame, faces, watch)):
            watch.see(frame, face)
            gone = True
        return gone, unseen_for

    def _find_again(
        self, frame: Array, faces: list[Placement], watch: FaceWatch
    ) -> Placement | None:
        """Move the particles to one of these faces, if it is the one that was learnt."""
        basis = self._face_basis
        assert basis
        tries = [self._best_near(frame, watch.box_round(face), watch, basis) for face in faces]
        best = int(np.argmax([likeness for likeness, _ in tries]))
        likeness, state = tries[best]
        needed = max(FOUND_LIKENESS, self._needed_likeness)
        if len(faces) > 1 or not watch.was_alone():  # so that no bystander is taken for it
            needed = max(needed, AFTER_A_CUT * self._recent_likeness)
        if likeness < needed:
            return None
        self._particles = np.tile(state, (self.settings.particles, 1))
        self._basis = basis  # which has not learnt the background
        self._batch = []
        return faces[best]

    def _best_near(
        self, frame: Array, box: Placement, watch: FaceWatch, basis: Basis
    ) -> tuple[float, Floats]:
        """Return the likeness and the state of the best patch that is close to a box."""
        scale = box.width / watch.first_box.width
        middle = np.array([box.x, box.y, np.log(scale), np.radians(box.angle)])
        spreads = [STEP * box.width, STEP * box.width, 0.1, 0.1]
        states = middle + self._rng.normal(size=(4 * AT_ONCE, 4)) * spreads
        patches = _cutter(frame, self.box[2:], scale)(states)
        best = int(basis.errors(patches).argmin())
        return _likeness(patches[best], basis.reconstruct(patches[best])), states[best]

    def _stepped(self, size: tuple[int, ...]) -> Floats:
        steps = self._rng.normal(size=self._particles.shape) * [STEP, STEP, SCALE_STEP, ANGLE_STEP]
        reach = np.sqrt(self.box[2] * self.box[3]) * np.exp(self._particles[:, 2:3])
        steps[:, :2] *= reach * (LOST_STRIDE if self._lost else 1)
        h, w = size
        return np.clip(self._particles + steps, [0, 0, -1.5, -np.inf], [w, h, 1.5, np.inf])

    def _learn(self, basis: Basis, patch: Array) -> None:
        self._batch.append(patch)
        if len(self._batch) == BATCH:
            most, forgetting = self.settings.components, self.settings.forgetting
            self._basis = basis.updated(np.array(self._batch), most, forgetting)
            self._batch = []


def _cutter(frame: Array, size: tuple[float, float], scale: float) -> Callable[[Floats], Array]:
    """Turns states into patches, (particles, SIDE * SIDE). Pixel (0, 0) covers 0 to 1."""
    import cv2

    image: Array = frame.astype(np.float32)
    spacing = int(scale * np.sqrt(size[0] * size[1]) / SIDE)
    if spacing > 1:  # or fine detail would alias
        image = cv2.blur(image, (spacing | 1, spacing | 1))
    down, across = (np.indices((SIDE, SIDE)).reshape(2, -1) + 0.5) / SIDE - 0.5
    grid = np.array([size[0] * across, size[1] * down, np.ones(SIDE**2)], np.float32)

    def cut(states: Floats) -> Array:
        x, y, log_scale, angle = states.T
        cos, sin = np.exp(log_scale) * np.cos(angle), np.exp(log_scale) * np.sin(angle)
        xs = np.array([cos, -sin, x - 0.5], np.float32).T @ grid
        ys = np.array([sin, cos, y - 0.5], np.float32).T @ grid
        return cv2.remap(image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    return cut


def _is_cut(before: Array, after: Array) -> bool:
    a, b = (np.ravel(frame - frame.mean()) for frame in (before, after))
    return bool(a @ b < CUT * np.linalg.norm(a) * np.linalg.norm(b))


def _likeness(patch: Array, rebuilt: Array) -> float:
    """Return the correlation of two patches' slopes. Edges count, and shading hardly does."""
    import cv2

    pair = np.reshape([patch, rebuilt], (2, SIDE, SIDE))
    a, b = (np.ravel(np.gradient(cv2.GaussianBlur(image, (0, 0), 1))) for image in pair)
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-9))
