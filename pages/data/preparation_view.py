"""Choosing how an album becomes a set, with a preview, and fitting it."""

import streamlit as st

from pages.browser.naming import counted
from pages.data import own_set
from pages.server import budget, session_store
from pages.shared import inline, set_picker
from pages.shared.progress import progress_bar
from pages.shared.text import plain
from pca_core import InputError
from pca_core.arrays import Pixels
from pca_core.importing import limits, preparation
from pca_core.importing.album import Album
from pca_core.importing.preparation import Recipe
from pca_core.runtime.fits import cached_model
from pca_core.runtime.paths import PAGES


def show(album: Album) -> None:
    controls, preview = st.columns([1, 2.6], gap="medium")
    with controls:
        recipe = _recipe(album)
    with preview:
        _preview(album, recipe)

    needed = limits.fit_bytes(recipe.count(album), recipe.size, recipe.standardise)
    try:
        preparation.check_memory(album, recipe)
        fits = True
    except InputError as error:
        st.warning(plain(str(error)))
        fits = False
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Fit and use this set", type="primary", disabled=not fits)
        st.button("Forget my set", on_click=own_set.forget)
        st.caption(f"The fit takes about {max(1, needed / 2**20):,.0f} MB of memory.")
    if pressed:
        _fit(album, recipe, needed)
    _show_result()


def _recipe(album: Album) -> Recipe:
    token = st.session_state["album-token"]  # another album starts from its own defaults
    with st.spinner("Looking for faces…"):
        suggested = preparation.needs_aligning(album)
    too_many = len(album) > limits.MAX_PHOTOS
    align = st.toggle("Find and align faces", suggested, key=f"align-{token}", disabled=too_many)
    sizes = preparation.sizes(album, align)
    size = st.selectbox(
        "Size (height × width)",
        sizes,
        sizes.index(preparation.usual_size(album, align)),
        lambda size: f"{size[0]} × {size[1]}",
        key=f"size-{token}-{align}",
        filter_mode=None,
    )
    return Recipe(
        size,
        align,
        mirror=st.toggle("Add mirror images", key=f"mirror-{token}"),
        equalise=st.toggle(
            "Equalise brightness",
            align,
            key=f"equalise-{token}-{align}",
            help="Gives every image the same brightness and contrast.",
        ),
        standardise=st.toggle(
            "Standardise each pixel",
            key=f"standardise-{token}",
            help="Scales each pixel to unit variance for the fit, so that quiet pixels count as "
            "much as busy ones. Pictures stay in grey levels, so the preview does not change.",
        ),
    )


def _preview(album: Album, recipe: Recipe) -> None:
    chosen = album.spread(preparation.LOOKED_AT)
    prepared = [preparation.prepare_one(album, index, recipe) for index in chosen]
    rows: dict[str, list[Pixels | None]] = {
        "Before": [album.photo(index) for index in chosen],
        "After": prepared,
    }
    if recipe.mirror:
        rows["Mirrored"] = [None if image is None else image[:, ::-1] for image in prepared]
    for title, images in rows.items():
        cells = [
            inline.gap("No face found")
            if image is None
            else inline.picture(image, f"{title}: {album.name(index)}")
            for index, image in zip(chosen, images, strict=True)
        ]
        st.html(inline.row([f"<b>{title}</b>", *cells], "preview"))


def _fit(album: Album, recipe: Recipe, needed_bytes: int) -> None:
    try:
        with budget.reserved(needed_bytes):
            with progress_bar("Preparing image {} of {}") as report:
                dataset, skipped = preparation.prepare_private(album, recipe, report)
            with st.spinner("Fitting…", show_time=True):
                cached_model(dataset)
        set_picker.use_own(dataset)
    except InputError as error:
        st.warning(plain(str(error)))
        return
    session_store.things()["left-out"] = skipped[len(album.skipped) :]
    st.rerun()


def _show_result() -> None:
    dataset, left_out = set_picker.current(), session_store.things().get("left-out")
    if dataset is set_picker.own() and left_out is not None:
        rank = counted(cached_model(dataset).rank, f"eigen{dataset.traits.noun}")
        st.success(f"Your set is in use on every page: {len(dataset.images):,} images, {rank}.")
        own_set.show_skipped(left_out, "left out")
        st.page_link(PAGES / "explore/page.py", label="Explore it", icon=":material/arrow_forward:")
