PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/app-installed
	$(BIN)/python -m pca_core $(ARGS)

test: .venv/dev-installed
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks.fit
	$(BIN)/python -m benchmarks.explore
	$(BIN)/python -m benchmarks.align
	$(BIN)/python -m benchmarks.large
	$(BIN)/python -m benchmarks.recognise
	$(BIN)/python -m benchmarks.beyond
	$(BIN)/python -m benchmarks.track
	$(BIN)/python -m benchmarks.load

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Eigenfaces needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -r requirements.txt
	touch $@

.venv/dev-installed: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -r requirements-dev.txt
	touch $@ .venv/app-installed
