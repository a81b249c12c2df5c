"""The Learn page's text, layout and labs. The text itself is in `assets/lesson/`."""

from pages.widgets.lesson.navigation import link_to

__all__ = ["link_to"]
