# Each target sets up what it needs. `make` alone lists them.
PYTHON ?= python3
CONDA ?= conda
BIN := .venv/bin
PY := $(BIN)/python
NOTEBOOKS ?= $(sort $(wildcard notebooks/[0-9]*.ipynb))
MATHJAX := 3.2.2
# The benchmarks run in a folder of their own.
ifdef YOLOAUG_DATASETS
YOLOAUG_DATASETS := $(shell cd "$(YOLOAUG_DATASETS)" && pwd || echo "$(YOLOAUG_DATASETS)")
endif

.PHONY: help lab test notebooks lint site pdf transforms bench accuracy pins clean
.PHONY: test-browser test-mutations test-install test-interop test-lowest test-newest test-conda
.DELETE_ON_ERROR:

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "make %-16s%s\n", $$1, $$2}'

lab: .venv/book ## Open the book in JupyterLab
	$(PY) -m yoloaug.book.lab $(LAB_OPTIONS)

test: .venv/book ## Run the unit tests, the doctests, the examples in the docs and every notebook
	$(call test,$(PY))

notebooks: .venv/book ## Run the notebooks and store their outputs (NOTEBOOKS=... picks some)
	$(PY) -m yoloaug.book.refresh $(NOTEBOOKS)

lint: .venv/tools ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

site: .venv/tools build/mathjax/tex-svg-full.js ## Build the website in build/site (needs npm)
	rm -rf build/site
	$(PY) -m sphinx -q -E -W --keep-going -c docs -d build/doctrees . build/site

pdf: site ## Build build/yoloaug.pdf (needs Chromium and a Chinese font)
	$(PY) -m tools.pdf build/site build/yoloaug.pdf

transforms: .venv/book ## Write docs/transforms.md and its pictures from the module
	$(PY) -m tools.transforms

bench: .venv/book ## Measure speed against other libraries
	$(MAKE) -C benchmarks bench

accuracy: .venv/book ## Measure how tight the boxes are
	$(MAKE) -C benchmarks accuracy

test-browser: pdf ## Drive JupyterLab and the website in Chromium, and read the PDF back
	$(PY) -m pytest tests/system/test_lab.py tests/system/test_site.py

test-mutations: .venv/book ## Check that a wrong sign, root or half pixel fails a notebook
	$(PY) -m pytest tests/system/test_mutations.py

test-install: .venv/book ## Install from a wheel and from a git URL, and run every chapter there
	$(PY) -m pytest tests/system/test_install.py

test-interop: export YOLO_OFFLINE = 1
test-interop: export YOLO_AUTOINSTALL = false
test-interop: export YOLO_CONFIG_DIR = $(CURDIR)/.venv-interop
test-interop: .venv-interop/ready ## Test with PyTorch, Ultralytics, pycocotools and Dask (6 GB)
	.venv-interop/bin/python -c "import distributed, pycocotools, torch, ultralytics"
	.venv-interop/bin/python -m pytest tests/interop tests/test_docs.py --junitxml=build/interop.xml
	@grep -q ' skipped="0"' build/interop.xml || { echo "These tests must run, but some were skipped."; exit 1; }

test-lowest: .venv-lowest/ready ## Run the tests on the lowest versions that pyproject.toml admits
	$(call test,.venv-lowest/bin/python)

test-newest: ## Run the tests on the newest versions of today
	rm -rf .venv-newest
	$(call venv,.venv-newest)
	.venv-newest/bin/python -m pip install -q -e ".[workbook,test]"
	$(call test,.venv-newest/bin/python)

test-conda: ## Run the tests in environment.yml (CONDA=micromamba also works)
	rm -rf .venv-conda
	$(CONDA) env create -q -y -p $(CURDIR)/.venv-conda -f environment.yml
	.venv-conda/bin/python -m pip install -q --no-deps -e .
	$(call test,.venv-conda/bin/python)

# Two versions of numba would keep replacing each other's compiled code.
test-interop test-lowest test-newest test-conda: export NUMBA_CACHE_DIR = $(CURDIR)/.venv-$(@:test-%=%)/numba

COMPILE := $(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
# The book opens no window, and this build of OpenCV also loads on a server that has no libGL.
HEADLESS := sed 's/^opencv-python==/opencv-python-headless==/'

pins: .venv/tools ## Move the exact versions in requirements/ to the newest
	mkdir -p build && rm -f build/*.txt
	$(COMPILE) --all-extras --group build -o build/book.txt
	$(COMPILE) --all-extras --group build --resolution lowest-direct -o build/lowest.txt
	$(COMPILE) --all-extras --group lint --group site --group pins -c build/book.txt -o build/tools.txt
	$(COMPILE) --all-extras --group build --group interop -c build/book.txt -o build/interop.txt
	$(HEADLESS) build/book.txt > requirements/book.txt
	$(HEADLESS) build/lowest.txt > requirements/lowest.txt
	grep -vxFf build/book.txt build/tools.txt > requirements/tools.txt
	cp build/interop.txt requirements/

clean: ## Remove the environments and all that was built
	rm -rf .venv .venv-* build

define test
$(1) -m pytest
$(1) -m pytest --nbval --nbval-current-env $(NOTEBOOKS)
endef

define venv
@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
$(PYTHON) -m venv $(1)
endef

define pinned
$(call venv,$(@D))
$(@D)/bin/python -m pip install --no-deps -r $< $(PIP_OPTIONS)
$(@D)/bin/python -m pip install -q --no-deps --no-build-isolation -e .
touch $@
endef

.venv/book: requirements/book.txt
	$(pinned)

.venv-%/ready: PIP_OPTIONS = -q --no-compile
.venv-%/ready: requirements/%.txt
	$(pinned)

.venv/tools: requirements/tools.txt .venv/book
	$(PY) -m pip install -q --no-deps -r $<
	touch $@

build/mathjax/tex-svg-full.js:
	mkdir -p $(@D)
	cd build && npm pack --silent mathjax@$(MATHJAX)
	tar -xzf build/mathjax-$(MATHJAX).tgz -C $(@D) --strip-components=2 package/es5/$(@F)
