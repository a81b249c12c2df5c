"""Record who has given which face, and what the lecturer has decided, from any thread."""

import secrets
import threading
from dataclasses import dataclass, field, replace

import numpy as np

from pca_core.arrays import Pixels, read_only
from pca_core.errors import InputError

MOST_EACH = 3
MOST_FACES = 300
LONGEST_NICKNAME = 20
SAME_PHOTO = 3.0  # levels, root mean square: what saving a photo again does to its crop


@dataclass(frozen=True, eq=False)
class Gift:
    owner: str  # the secret of the browser that gave it
    crop: Pixels
    nickname: str
    approved: bool
    token: str = field(default_factory=lambda: secrets.token_hex(8))


class Register:
    def __init__(self) -> None:
        self.key = secrets.token_urlsafe(16)
        self.hosts: set[str] = set()  # the secrets of browsers that have shown the key
        self.is_open = True
        self.lets_all_through = False
        self.gifts: tuple[Gift, ...] = ()
        self.changes = self.removals = 0  # counted, so that a page can tell that it is behind
        self._lock = threading.RLock()

    @property
    def approved(self) -> list[Gift]:
        return [gift for gift in self.gifts if gift.approved]

    def of(self, owner: str) -> list[Gift]:
        return [gift for gift in self.gifts if gift.owner == owner]

    def is_key(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(errors="replace"), self.key.encode())

    def give(self, owner: str, crop: Pixels, nickname: str) -> None:
        nickname = " ".join("".join(c if c.isprintable() else " " for c in nickname).split())
        with self._lock:
            if not self.is_open:
                raise InputError("Your face was not added: the lecturer had closed the collection.")
            if len(nickname) > LONGEST_NICKNAME:
                raise InputError(f"A nickname can have {LONGEST_NICKNAME} characters. Shorten it.")
            if len(self.of(owner)) >= MOST_EACH:
                raise InputError(f"You have given {MOST_EACH} photos. Take one back first.")
            if len(self.gifts) >= MOST_FACES:
                raise InputError(f"The class has {MOST_FACES} faces, which is the limit.")
            levels = crop.astype(np.float32)
            if any(np.square(gift.crop - levels).mean() < SAME_PHOTO**2 for gift in self.gifts):
                raise InputError("This photo has been given already. Take another.")
            gift = Gift(owner, read_only(crop.copy()), nickname, self.lets_all_through)
            self._become(*self.gifts, gift)

    def take_back(self, owner: str, token: str) -> None:
        with self._lock:
            self._become(*(g for g in self.gifts if (g.owner, g.token) != (owner, token)))

    def approve(self, key: str, *tokens: str) -> None:
        with self._lock:
            self._check(key)
            self._become(
                *(replace(g, approved=True) if g.token in tokens else g for g in self.gifts)
            )

    def remove(self, key: str, *tokens: str) -> None:
        with self._lock:
            self._check(key)
            self._become(*(gift for gift in self.gifts if gift.token not in tokens))

    def set_rules(self, key: str, is_open: bool, lets_all_through: bool) -> None:
        """Change the rules of the collection. Faces that are waiting already go on waiting."""
        with self._lock:
            self._check(key)
            self.is_open, self.lets_all_through = is_open, lets_all_through
            self.changes += 1

    def _check(self, key: str) -> None:
        if not self.is_key(key):
            raise InputError("Only the lecturer’s link can do that.")

    def _become(self, *gifts: Gift) -> None:
        shown = {gift.token for gift in self.approved}
        self.gifts = gifts
        self.removals += bool(shown - {gift.token for gift in gifts})
        self.changes += 1
