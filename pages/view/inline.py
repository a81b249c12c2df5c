"""Write small pictures into the page itself, so that they have no address."""

import html
import io

from PIL import Image

from pages.browser.encoding import text_of
from pca_core.arrays import Array, Pixels, to_pixels
from pca_core.images.colours import ABOUT_GREY, STOPS, drawn


def picture(image: Pixels, alt: str) -> str:
    """Return an element that shows a grey (h, w) or a colour (h, w, 3) picture."""
    look = "blocky" if max(image.shape) < 40 else ""
    return f'<img src="{address(image)}" alt="{html.escape(alt)}" class="{look}">'


def address(image: Pixels) -> str:
    """Return a data address that holds the picture itself."""
    small = Image.fromarray(image)
    png = io.BytesIO()
    small.thumbnail((200, 200))
    small.save(png, "PNG")
    return f"data:image/png;base64,{text_of(png.getvalue())}"


def levels(values: Array, alt: str) -> str:
    return picture(to_pixels(values), alt)


def with_sign(values: Array, limit: float, alt: str) -> str:
    return picture(drawn(values / limit), alt)


def colour_bar(limit: float, reading: str, in_colour: bool = False) -> str:
    """Return a colour bar as HTML. `reading` explains red and blue, which only grey sets use."""
    stops = "#000, #fff" if in_colour else ", ".join(f"rgb{stop}" for stop in STOPS)
    bar = f'<i style="background: linear-gradient(to right, {stops})"></i>'
    scale = f'<span class="ef-colour-bar">−{limit:g}{bar}+{limit:g}</span>'
    return f'<p class="picture-key">{scale}{html.escape(ABOUT_GREY if in_colour else reading)}</p>'


def captioned(cell: str, caption: str) -> str:
    unbroken = html.escape(caption).replace(" = ", "&nbsp;=&nbsp;")
    return f"<figure>{cell}<figcaption>{unbroken}</figcaption></figure>"


def gap(text: str) -> str:
    """Return HTML that stands where there is no picture."""
    return f"<span>{html.escape(text)}</span>"


def row(cells: list[str], look: str = "") -> str:
    return f'<div class="picture-row {look}">{"".join(cells)}</div>'


def qr_code(address: str) -> str:
    import segno

    # Dark on white in either theme: not every phone reads it the other way round.
    code = segno.make_qr(address).svg_data_uri(light="#fff", border=3, omitsize=True)
    text = html.escape(address)
    return (
        f'<figure class="invitation"><img src="{code}" alt="A QR code for {text}">'
        f"<figcaption>{text}</figcaption></figure>"
    )
