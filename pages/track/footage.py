"""The clip on show, which is the simulated one or the visitor's own, and the box to follow."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pages.server.payloads import Payload
from pages.shared.choices import Choices
from pages.shared.text import plain
from pages.track import payloads
from pages.track.payloads import Tracks
from pca_core import InputError
from pca_core.runtime.cache import shared
from pca_core.tracking import clip as clips
from pca_core.tracking.checks import Box, as_box
from pca_core.tracking.tracker import Settings

LINKED_BOX = r"(\d{1,3}_){3}\d{1,3}"


@dataclass(eq=False)
class Footage:
    clip: clips.Clip
    frames: Payload
    private: bool
    drawn: Box | None = None  # on a visitor's own clip; the simulated one's is in the link
    latest: dict[tuple[Box, Settings], Tracks] = field(default_factory=dict)  # one at most

    @classmethod
    def of(cls, clip: clips.Clip, private: bool) -> "Footage":
        return cls(clip, payloads.frames(clip, private), private)

    def box(self, choices: Choices) -> Box:
        """The drawn box, or else the face's, or else the middle of the frame."""
        (_, h, w), drawn = self.clip.frames.shape, self.drawn
        if not self.private and (text := choices.recall_text("box", LINKED_BOX)):
            try:
                drawn = as_box([float(number) for number in text.split("_")], (h, w))
                choices.keep("box", text)
            except InputError as error:
                choices.notices.append(plain(str(error)))
                del choices.latest["box"]
        side = min(h, w) / 3
        return drawn or self.clip.box or ((w - side) / 2, (h - side) / 2, side, side)

    def draw(self, numbers: list[float], choices: Choices) -> None:
        box = as_box(numbers, self.clip.frames.shape[1:])
        if self.private:
            self.drawn = box
        else:
            choices.latest["box"] = "_".join(f"{max(number, 0):.0f}" for number in box)

    def tracks(
        self, box: Box, settings: Settings, report: Callable[[int, int], object] = lambda *_: None
    ) -> Tracks:
        if not self.private:
            return _simulated_tracks(box, settings, report)
        if (box, settings) not in self.latest:
            self.latest = {(box, settings): payloads.tracks(self.clip, box, settings, True, report)}
        return self.latest[box, settings]


@shared.remember
def simulated() -> Footage:
    return Footage.of(clips.simulated(), private=False)


_simulated_tracks = shared.remember_by(
    lambda box, settings, _: (box, settings),
    lambda box, settings, report: payloads.tracks(clips.simulated(), box, settings, False, report),
)
