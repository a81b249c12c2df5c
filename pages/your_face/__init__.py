"""The feature Your face rebuilds a visitor's photo from other people's faces."""
