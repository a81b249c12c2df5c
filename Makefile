PYTHON ?= python3
BIN := .venv/bin
# Node is only for checking the JavaScript.
NODE := $(shell command -v npm >/dev/null && echo node_modules/installed)
# One process a core, unless ARGS chooses tests. More threads would only get in their way.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest $(or $(ARGS),--numprocesses auto --dist loadgroup)

.PHONY: run test quick lint bench

run: .venv/app-installed
	$(BIN)/python -m pca_core $(ARGS)

test: .venv/dev-installed
	$(PYTEST)

quick: lint
	$(PYTEST) -m "not browser"

lint: .venv/dev-installed $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
ifdef NODE
	node_modules/.bin/biome check --error-on-warnings .
	node_modules/.bin/tsc
else
	@echo "Node is not installed, so the JavaScript and CSS were not checked."; test -z "$(CI)"
endif

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks.fit
	$(BIN)/python -m benchmarks.explore
	$(BIN)/python -m benchmarks.reopen
	$(BIN)/python -m benchmarks.align
	$(BIN)/python -m benchmarks.london
	$(BIN)/python -m benchmarks.mirror
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.collect
	$(BIN)/python -m benchmarks.large
	$(BIN)/python -m benchmarks.tables
	$(BIN)/python -m benchmarks.recognise
	$(BIN)/python -m benchmarks.within_person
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

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
