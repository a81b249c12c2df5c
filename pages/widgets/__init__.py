"""Controls, figures and browser components that the pages share."""
