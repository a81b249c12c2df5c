"""Recognise: trying a recogniser on probes, and the experiment bench."""
