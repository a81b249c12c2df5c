"""Let a visitor choose how their pictures are prepared, with a preview, and fit them."""

import streamlit as st

from pages.browser.naming import counted
from pages.data import own_set, proposal_view
from pages.server import budget, session_store
from pages.shell import drawing, set_picker
from pages.shell.progress import progress_bar
from pages.view.blocks import PageLink
from pages.view.text import plain
from pca_core import InputError
from pca_core.importing import limits
from pca_core.importing.apply.corrections import Corrections
from pca_core.importing.apply.dataset import prepare_private
from pca_core.importing.apply.recipe import Recipe, check_memory, sizes, usual_recipe, usual_size
from pca_core.importing.propose.proposal import Proposal
from pca_core.importing.read.album import Album
from pca_core.runtime.fits import cached_model, fit_bytes


def show(proposal: Proposal) -> None:
    album = proposal.album
    st.markdown("**How the pictures are prepared**")
    controls, preview = st.columns([1, 2.6], gap="medium")
    with controls:
        recipe = session_store.things()["recipe"] = _recipe(album)
    drawing.show(proposal_view.preview(album, recipe), preview)

    needed = fit_bytes(recipe.count(album), recipe.shape(album), recipe.standardise)
    try:
        check_memory(album, recipe)
        fits = True
    except InputError as error:
        st.warning(plain(str(error)))
        fits = False
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Fit and use this set", type="primary", disabled=not fits)
        st.button("Forget my set", on_click=own_set.forget)
        st.caption(f"The fit takes about {max(1, needed / 2**20):,.0f} MB of memory.")
    if pressed:
        _fit(proposal, recipe, needed)
    _show_result(recipe)


def _recipe(album: Album) -> Recipe:
    token = st.session_state.get("proposal-token")  # another set starts from its own defaults
    with st.spinner("Looking for faces…"):
        # Streamlit forgets a control that has left the page.
        last: Recipe = session_store.things().get("recipe") or usual_recipe(album)
    too_many = len(album) > limits.MAX_PHOTOS
    align = st.toggle("Find and align faces", last.align, key=f"align-{token}", disabled=too_many)
    offered = sizes(album, align)
    same = align == last.align
    size = st.selectbox(
        "Size (height × width)",
        offered,
        offered.index(last.size if same and last.size in offered else usual_size(album, align)),
        lambda size: f"{size[0]} × {size[1]}",
        key=f"size-{token}-{align}",
        filter_mode=None,
    )
    return Recipe(
        size,
        align,
        mirror=st.toggle("Add mirror images", last.mirror, key=f"mirror-{token}"),
        equalise=st.toggle(
            "Equalise brightness",
            last.equalise,
            key=f"equalise-{token}",
            help="Gives every image the same brightness and contrast. That evens out the light, "
            "but it also makes skin lighter or darker than it is.",
        ),
        standardise=st.toggle(
            "Standardise each pixel",
            last.standardise,
            key=f"standardise-{token}",
            help="Scales each pixel to unit variance for the fit, so that all pixels count "
            "equally, however much they vary. Pictures stay in grey levels, so the preview "
            "does not change.",
        ),
    )


def _fit(proposal: Proposal, recipe: Recipe, needed_bytes: int) -> None:
    try:
        with budget.reserved(needed_bytes), progress_bar("Preparing image {} of {}") as report:
            dataset, skipped = prepare_private(proposal, own_set.corrections(), recipe, report)
        with st.spinner("Fitting…", show_time=True):
            cached_model(dataset)
        set_picker.use_own(dataset)
    except InputError as error:
        st.warning(plain(str(error)))
        return
    session_store.things()["left-out"] = skipped
    session_store.things()["fitted-with"] = _settings(recipe)
    st.rerun()


def _settings(recipe: Recipe) -> tuple[Recipe, Corrections]:
    """Return all that can be chosen between a proposal and its set."""
    return recipe, own_set.corrections()


def _show_result(recipe: Recipe) -> None:
    dataset = set_picker.current()
    if dataset.name != set_picker.OWN:
        return
    left_out = session_store.things().get("left-out")
    if left_out is None or session_store.things()["fitted-with"] != _settings(recipe):
        st.info("The other pages still use your last fit. Fit again to use what is shown here.")
    else:
        rank = counted(cached_model(dataset).rank, f"eigen{dataset.traits.noun}")
        st.success(f"Your set is in use on every page: {len(dataset.images):,} images, {rank}.")
        drawing.show(proposal_view.skipped(left_out, "left out"))
        drawing.show([PageLink("Explore it", "explore", "arrow_forward")])
