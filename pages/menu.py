"""List the features in the order of the menu. The first is at the root address."""

from pages.beyond.page import BEYOND
from pages.collect.page import COLLECT
from pages.data.page import DATA
from pages.explore.page import EXPLORE
from pages.learn.page import LEARN
from pages.mix.page import MIX
from pages.recognise.page import RECOGNISE
from pages.track.page import TRACK
from pages.your_face.page import YOUR_FACE
from pca_core.runtime import hosting

MENU = {"": [EXPLORE, YOUR_FACE, LEARN], "Go further": [MIX, RECOGNISE, BEYOND, TRACK, DATA]}
if hosting.options.collection:
    MENU[""].insert(1, COLLECT)
FEATURES = [feature for group in MENU.values() for feature in group]
