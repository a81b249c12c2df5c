"""Each module here lists its labs in LABS, under the keys of their steps.

A lab takes its step, the set and the visitor's choices. It returns what to show, and the values
that the step's text needs, or None if it has none to give and has said why.
"""

from pages.view.blocks import Block
from pca_core.lesson.chapters import Values

Lab = tuple[list[Block], Values | None]
