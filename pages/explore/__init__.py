"""The feature Explore has four views, which all follow one k and one face."""
