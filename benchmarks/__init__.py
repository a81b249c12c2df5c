"""These benchmarks measure speed and memory. Run each with `python -m benchmarks.NAME`."""
