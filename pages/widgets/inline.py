"""Small pictures written into the page itself, so that they have no address."""

import base64
import html
import io

from PIL import Image

from pca_core.arrays import Pixels


def picture(image: Pixels, alt: str) -> str:
    small, png = Image.fromarray(image), io.BytesIO()
    small.thumbnail((200, 200))
    small.save(png, "PNG")
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    look = "blocky" if max(small.size) < 40 else ""
    return f'<img src="{source}" alt="{html.escape(alt)}" class="{look}">'


def gap(text: str) -> str:
    """Stands where there is no picture."""
    return f"<span>{html.escape(text)}</span>"


def row(cells: list[str], look: str = "") -> str:
    return f'<div class="picture-row {look}">{"".join(cells)}</div>'
