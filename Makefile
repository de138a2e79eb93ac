PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
LAYERS := core transforms pipelines

.PHONY: demo test test-browser lint types unit

demo: $(VENV)/installed
	rm -rf build/demo
	$(BIN)/newsbeam run sample/feeds.opml --output build/demo
	$(BIN)/newsbeam digest build/demo

test: lint types unit

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd build/layers && $(BIN)/lint-imports ../../pyproject.toml --no-cache

types: $(VENV)/installed-dev
	cd build/layers && $(BIN)/mypy --config-file ../../pyproject.toml -p newsbeam

unit: $(VENV)/installed-dev
	$(BIN)/pytest -q -n auto

# Needs Chromium or Chrome on the PATH.
test-browser: $(VENV)/installed-browser
	$(BIN)/pytest -q -m browser tests/pipelines/digest

.PHONY: test-install bench
test-install: $(VENV)/installed-dev
	.ci/check-install $(BIN)/python

# CORPUS names JSON Lines files of dispatches; without it, made-up news serves.
bench: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.speed $(CORPUS)

# The checkers need the layers under their installed names.
lint types: | build/layers
build/layers:
	mkdir -p $@/newsbeam
	for layer in $(LAYERS); do ln -s ../../../$$layer $@/newsbeam/$$layer; done

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml setup.py | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml setup.py | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/installed

$(VENV)/installed-browser: pyproject.toml setup.py | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --editable '.[browser]'
	touch $@ $(VENV)/installed $(VENV)/installed-dev
