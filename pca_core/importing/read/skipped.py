"""Record the files and arrays that were not used, each with its reason."""

from collections.abc import Sequence

Skipped = Sequence[tuple[str, str]]  # name and reason

MOST_REASONS = 4
LONGEST_NAME = 80  # characters


def list_skipped(skipped: Skipped) -> str:
    """Return a few lines on what was skipped. Files with the same reason are counted together."""
    names_by_reason: dict[str, list[str]] = {}
    for name, reason in skipped:
        names_by_reason.setdefault(reason, []).append(name)
    shown = list(names_by_reason.items())[:MOST_REASONS]
    sentences = []
    for reason, (first, *others) in shown:
        more = f" and {len(others):,} more" if others else ""
        sentences.append(f"{first[-LONGEST_NAME:]}{more}: {reason}")
    if rest := len(skipped) - sum(len(names) for _, names in shown):
        sentences.append(f"{rest:,} more were skipped for other reasons.")
    return " ".join(sentences)
