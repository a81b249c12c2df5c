"""Learn: the lesson's chapters and labs. Its text is in `assets/lesson/`."""
