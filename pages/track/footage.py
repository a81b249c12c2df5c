"""Choose the clip, which is the simulated one or the visitor's own, and the box to follow."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from pages.server.payloads import Payload
from pages.track import payloads
from pages.track.payloads import Tracks
from pages.view.choices import Choices
from pages.view.text import plain
from pca_core import InputError
from pca_core.runtime.cache import shared
from pca_core.tracking import clip as clips
from pca_core.tracking.checks import Rectangle, as_box
from pca_core.tracking.tracker import Settings

LINKED_BOX = r"(\d{1,3}_){3}\d{1,3}"
OWN_CHOICES = ("own-box", "own-from")
SEEN_VIDEO = "own-video"  # among the choices: the video that those two belong to

Target = tuple[Rectangle, int]  # what to follow, and from which frame


@dataclass(eq=False)
class Footage:
    clip: clips.Clip
    frames: Payload
    private: bool
    latest: dict[tuple[Target, Settings], Tracks] = field(default_factory=dict)  # one at most
    own_choices: dict[str, str] = field(default_factory=dict)  # for a reload, as no link has them

    @classmethod
    def of(cls, clip: clips.Clip, private: bool) -> "Footage":
        return cls(clip, payloads.frames(clip, private), private)

    @property
    def names(self) -> tuple[str, str]:
        """Return the names of the choices for the box and its frame."""
        return OWN_CHOICES if self.private else ("box", "from")

    def target(self, choices: Choices) -> Target:
        """Return the drawn box, or else the face's, or else the middle of the frame."""
        (count, h, w) = self.clip.frames.shape
        if self.private:
            self._restore_own_choices(choices)
        for name in self.names:
            choices.declare(name, private=self.private)
        drawn = None
        start = choices.recall_number(self.names[1], count - 2, self.clip.start)
        if text := choices.recall_text(self.names[0], LINKED_BOX):
            try:
                drawn = as_box([float(number) for number in text.split("_")], (h, w))
            except InputError as error:
                choices.notices.append(plain(str(error)))
                del choices.latest[self.names[0]]
        if drawn:
            choices.remember(self.names[0], text)
            choices.remember(self.names[1], start, 0)
        side = min(h, w) / 3
        usual = self.clip.box or ((w - side) / 2, (h - side) / 2, side, side)
        return (drawn, start) if drawn else (usual, self.clip.start)

    def _restore_own_choices(self, choices: Choices) -> None:
        if choices.latest.get(SEEN_VIDEO) != self.frames.token:
            choices.change({name: self.own_choices.get(name) for name in OWN_CHOICES})
            choices.latest[SEEN_VIDEO] = self.frames.token
        self.own_choices = {n: choices.latest[n] for n in OWN_CHOICES if n in choices.latest}

    def draw(self, numbers: list[float], start: int, choices: Choices) -> None:
        box = "_".join(f"{max(n, 0):.0f}" for n in as_box(numbers, self.clip.frames.shape[1:]))
        choices.latest |= zip(self.names, (box, str(start)), strict=True)

    def tracks(
        self,
        target: Target,
        settings: Settings,
        report: Callable[[int, int], object] = lambda *_: None,
    ) -> Tracks:
        def follow(target: Target, settings: Settings) -> Tracks:
            clip = replace(self.clip, start=target[1])
            return payloads.tracks(clip, target[0], settings, self.private, report)

        if not self.private and (target, settings) == ((self.clip.box, 0), Settings()):
            return _once(lambda *key: payloads.on_disk(partial(follow, *key)), target, settings)
        if not self.private:
            return _once(follow, target, settings)
        if (target, settings) not in self.latest:
            self.latest = {(target, settings): follow(target, settings)}
        return self.latest[target, settings]


@shared.remember
def simulated() -> Footage:
    return Footage.of(clips.simulated(), private=False)


_once = shared.remember_by(lambda _, *key: key, lambda follow, *key: follow(*key))
