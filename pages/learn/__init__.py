"""The feature Learn shows the lesson's chapters and labs. Its text is in `assets/lesson/`."""
