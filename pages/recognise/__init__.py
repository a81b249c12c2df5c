"""The feature Recognise tries a recogniser on single photos, and in whole experiments."""
