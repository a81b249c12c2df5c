PYTHON ?= python3
BIN := .venv/bin
# Node is only for checking the JavaScript.
NODE := $(shell command -v npm >/dev/null && echo node_modules/installed)
# One process a core, unless ARGS chooses tests. More threads would only get in their way.
# In their own order, the long tests come first and the short ones fill the gaps.
PYTEST := -m pytest $(or $(ARGS),--numprocesses auto --dist loadgroup --no-loadscope-reorder)
QUICK := $(PYTEST) -m "not browser and not slow"
test quick newest oldest: export OMP_NUM_THREADS := 1
test quick newest oldest: export OPENCV_FOR_THREADS_NUM := 1
# Or every server that a test starts would compile the app again.
unexport PYTHONDONTWRITEBYTECODE
# A wheel of an older version is better than compiling the latest.
INSTALL := $(BIN)/pip install --disable-pip-version-check --prefer-binary
UV := $(BIN)/uv --quiet
PLATFORMS := x86_64-pc-windows-msvc aarch64-apple-darwin x86_64-apple-darwin x86_64-manylinux_2_28

.PHONY: run test quick lint newest oldest wheels bench

run: .venv/app-installed
	$(BIN)/python -m pca_core $(ARGS)

test: .venv/dev-installed
	$(BIN)/python $(PYTEST)

quick: lint
	$(BIN)/python $(QUICK)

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

# The quick tests on the newest Python of this machine, with the newest packages.
newest: .venv/dev-installed
	$(UV) venv --clear --python "$$($(BIN)/python -m scripts.newest_python)" .venv/newest
	$(UV) pip install --python .venv/newest --upgrade --compile-bytecode -r requirements-dev.txt
	.venv/newest/bin/python $(QUICK)

# The same on the oldest Python, with the lowest versions that requirements.txt allows.
oldest: .venv/dev-installed
	$(UV) venv --clear --python 3.11 .venv/oldest
	$(UV) pip compile --python .venv/oldest --resolution lowest-direct --only-binary :all: \
		requirements.txt > .venv/oldest/versions.txt
	$(UV) pip install --python .venv/oldest --compile-bytecode \
		--constraints .venv/oldest/versions.txt -r requirements-dev.txt
	.venv/oldest/bin/python $(QUICK)

# That nobody has to compile anything.
wheels: .venv/dev-installed
	@for platform in $(PLATFORMS); do for python in 3.11 3.14; do \
		MACOSX_DEPLOYMENT_TARGET=13.0 $(UV) pip compile --only-binary :all: requirements.txt \
			--python-platform $$platform --python-version $$python > /dev/null || exit 1; \
		echo "Wheels resolve for $$platform on Python $$python."; \
	done; done

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks.fit
	$(BIN)/python -m benchmarks.explore
	$(BIN)/python -m benchmarks.scatter
	$(BIN)/python -m benchmarks.layout
	$(BIN)/python -m benchmarks.reopen
	$(BIN)/python -m benchmarks.people
	$(BIN)/python -m benchmarks.diagnose
	$(BIN)/python -m benchmarks.align
	$(BIN)/python -m benchmarks.photo
	$(BIN)/python -m benchmarks.portrait
	$(BIN)/python -m benchmarks.london
	$(BIN)/python -m benchmarks.colour
	$(BIN)/python -m benchmarks.mirror
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.one_file
	$(BIN)/python -m benchmarks.frames
	$(BIN)/python -m benchmarks.collect
	$(BIN)/python -m benchmarks.recognise
	$(BIN)/python -m benchmarks.within_person
	$(BIN)/python -m benchmarks.beyond
	$(BIN)/python -m benchmarks.track
	$(BIN)/python -m benchmarks.load

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Eigenfaces needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt | $(BIN)/pip
	$(INSTALL) -r requirements.txt
	touch $@

.venv/dev-installed: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(INSTALL) -r requirements-dev.txt
	touch $@ .venv/app-installed

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
