"""Check that a tracker which began on a face is still on one.

A basis that learns will learn a wall too, if the change is slow, so it cannot judge itself. The
face detector can, but it does not see a face from the side. So a face that is not seen counts as
gone only after a while, or once the patch has stopped changing: a turning head never does.
It is also gone if the finder sees the same face somewhere else. All frames since the face was
first missed are then marked as lost.
"""

from dataclasses import dataclass, replace

from pca_core.arrays import Array, Pixels, to_pixels
from pca_core.faces.detector import detect
from pca_core.faces.finder import refiner, upright_faces
from pca_core.images.placement import Frame, Placement, warp

SURROUNDINGS = Frame((84, 84), Placement(42, 42, 36))
TILTS = (0, -20, 20)  # degrees
IN_THE_BOX = 0.5  # face widths from its centre
RIGID = 0.18  # the tracker's error, as a share of the patch's contrast
# The following count frames.
LOOK_EVERY = 3  # while all is well. Otherwise it looks at each frame.
SEARCH_EVERY = 4  # the whole picture, while the face is not seen
LONGEST_TURN = 65  # for which a head may be turned away
LONGEST_RIGID = 8


@dataclass(eq=False)
class FaceWatch:
    """This watches whether one box still holds a face. Boxes are placements here, as faces are."""

    first_box: Placement
    first_face: Placement
    last_seen_in: Pixels  # a frame
    last_seen_at: Placement
    unseen_for: int = 0  # frames
    rigid_for: int = 0  # of those frames
    is_gone: bool = False

    @classmethod
    def over(cls, frame: Array, box: Placement) -> "FaceWatch | None":
        """Begin to watch, or return None if the box does not hold a face."""
        face = _face_near(frame, box)
        if not face:
            return None
        pixels = to_pixels(frame)
        return cls(box, refiner().refine(pixels, face)[0], pixels, face)

    def look(self, frame: Array, box: Placement, relative_error: float) -> None:
        """Take in the next frame, the tracker's box, and its error over the patch's contrast."""
        self.unseen_for += 1
        if self.is_gone or self.unseen_for < LOOK_EVERY:
            return
        if face := _face_near(frame, self.first_face.carried(self.first_box, box)):
            self.see(frame, face)
        else:
            self.rigid_for += relative_error < RIGID
            self.is_gone = self.rigid_for > LONGEST_RIGID or self.unseen_for > LONGEST_TURN

    def see(self, frame: Array, face: Placement) -> None:
        self.last_seen_in = to_pixels(frame)
        self.last_seen_at = face
        self.unseen_for = self.rigid_for = 0
        self.is_gone = False

    def search(self, frame: Array) -> list[Placement]:
        """Return the faces in the whole frame, if it is time to look for them."""
        if self.unseen_for < SEARCH_EVERY or self.unseen_for % SEARCH_EVERY:
            return []
        return upright_faces(to_pixels(frame), smallest=self.last_seen_at.width / 2)

    def was_alone(self) -> bool:
        """Tell whether nobody else was in the picture when the face was last seen."""
        last = self.last_seen_at
        faces = upright_faces(self.last_seen_in, smallest=last.width / 2)
        return all(abs(face.centre - last.centre) < last.width for face in faces)

    def box_round(self, face: Placement) -> Placement:
        """Return the box that lies on this face as the first box lay on the first face."""
        return self.first_box.carried(self.first_face, face)


def _face_near(frame: Array, place: Placement) -> Placement | None:
    middle = SURROUNDINGS.face
    # The tracker's angle drifts, so upright is tried as well.
    tries = [(place, 0), *((replace(place, angle=0), tilt) for tilt in TILTS)]
    for turned, tilt in tries:
        surroundings = to_pixels(warp(frame, turned, SURROUNDINGS))
        for found in detect(surroundings, SURROUNDINGS.size[0], tilt, smallest=0.65 * middle.width):
            if abs(found.face.centre - middle.centre) < IN_THE_BOX * middle.width:
                return found.face.carried(middle, turned)
    return None
