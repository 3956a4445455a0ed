# Each target sets up what it needs in $(VENV), on a machine that has only Python and make.
PYTHON ?= python3
VENV ?= .venv
DATA ?= ../shared
BIN := $(VENV)/bin

.PHONY: demo test test-page site test-site lint lint-page lint-workflows models samples

demo: $(VENV)/.base
	$(BIN)/sudokulens solve sample_images/newspaper.jpg

# Many tests start Python afresh, and each would compile every changed file again where bytecode is not written.
test: $(VENV)/.test
	$(BIN)/python -m compileall -q pipeline benchmarks models
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not browser"

test-page: $(VENV)/.test
	$(BIN)/python -m pytest -n auto --dist worksteal -m browser tests/page

site: $(VENV)/.base website/node_modules/.package-lock.json build/wheels/.fetched build/notices/.fetched
	$(BIN)/python -m website build/site

test-site: site $(VENV)/.test
	$(BIN)/python -m pytest website/tests

website/node_modules/.package-lock.json: website/package-lock.json
	npm ci --prefix website --ignore-scripts --no-audit --no-fund

build/wheels/.fetched: website/requirements.txt | $(VENV)/.base
	rm -rf build/wheels
	$(BIN)/pip download --quiet --no-deps --require-hashes --only-binary :all: \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 --dest build/wheels --requirement $<
	touch $@

build/notices/.fetched: website/notices.txt | $(VENV)/.base
	rm -rf build/notices
	$(BIN)/pip download --quiet --no-deps --require-hashes --only-binary :all: \
		--platform manylinux_2_28_x86_64 --python-version 3.14 --dest build/notices --requirement $<
	touch $@

# mypy can follow the name sudokulens only into a regular install, so code outside it is checked against one.
lint: $(VENV)/.lint $(VENV)/.test $(VENV)/.train lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict pipeline
	$(BIN)/mypy --strict --platform win32 pipeline
	rm -rf build/lib $(VENV)/typed
	$(BIN)/pip install --quiet --no-deps --target $(VENV)/typed .
	PYTHONPATH=$(VENV)/typed $(BIN)/mypy --strict models/training benchmarks website/*.py
	PYTHONPATH=$(VENV)/typed $(BIN)/mypy --strict --no-namespace-packages --cache-dir .mypy_cache/site website/python
	sed -n '/^```python/,/^```$$/{/^```/!p;}' README.md > build/readme_example.py
	PYTHONPATH=$(VENV)/typed $(BIN)/mypy --strict build/readme_example.py

# This needs Node 18.18 or later. It also installs axe-core, without which the page's accessibility test is skipped.
lint-page: node_modules/.package-lock.json
	npm run --silent lint

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

# actionlint is not a Python package. Install it first: micromamba install -c conda-forge actionlint
lint-workflows:
	actionlint

models: $(VENV)/.train
	$(BIN)/python -m models.training $(DATA)

samples: $(VENV)/.test
	$(BIN)/python -m models.training.samples
	$(BIN)/python -m benchmarks.pictures

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -e .
	$(BIN)/python -m compileall -q pipeline
	touch $@

$(VENV)/.%: $(VENV)/.base
	$(BIN)/pip install --quiet -e '.[$*]'
	touch $@
