"""Limit how much of a user's data is taken in. The limits in bytes are in `archives`."""

from pca_core.errors import InputError
from pca_core.runtime.fits import fit_bytes

MAX_PHOTOS = 5_000
MAX_ROWS = 70_000
MAX_FIT_BYTES = 2 * 2**30


def check_count(name: str, count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"{name} has {count:,} rows, and the limit is {MAX_ROWS:,}. Save fewer.")


def check_fit(
    count: int, size: tuple[int, ...], standardised: bool, sizes: list[tuple[int, ...]]
) -> None:
    """Refuse a fit that is too large, and suggest the largest of `sizes` that would do."""
    needed = fit_bytes(count, size, standardised)
    if needed <= MAX_FIT_BYTES:
        return
    fitting = [other for other in sizes if fit_bytes(count, other, standardised) <= MAX_FIT_BYTES]
    remedy = "Choose {} × {} or smaller.".format(*max(fitting)) if fitting else "Use fewer images."
    raise InputError(
        f"Fitting {count:,} images of {size[0]} × {size[1]} would take about "
        f"{needed / 2**30:.2f} GB of memory, and the limit is {MAX_FIT_BYTES // 2**30} GB. {remedy}"
    )
