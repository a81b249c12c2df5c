"""Read what a view says, without Streamlit."""

from pages.view import blocks


def walk(view):
    for block in view:
        yield block
        for inner in getattr(block, "columns", [getattr(block, "blocks", ())]):
            yield from walk(inner)


def said(view):
    texts = (block.text if isinstance(block, blocks.Text) else block for block in walk(view))
    return "\n".join(text for text in texts if isinstance(text, str))
