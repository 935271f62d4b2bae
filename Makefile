PYTHON ?= python3
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)

.PHONY: install demo test lint docs bench

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

# The demo's results and lock hold this machine's timings, so neither is kept in Git.
demo: install
	trap 'rm -f pipelines/demo/dvc.lock' EXIT; $(VENV)/bin/dvc repro pipelines/demo/dvc.yaml
	@$(VENV)/bin/clustermark stage demo show

# The tests' tensors are too small to share among threads, so each core runs tests of its own.
test: install
	OMP_NUM_THREADS=1 $(VENV)/bin/pytest -p no:benchmark --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: install
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

docs: install
	$(VENV)/bin/python docs/generate.py
	$(VENV)/bin/python docs/reference.py

bench: install
	$(VENV)/bin/pytest tests/speed --benchmark-columns=median,min,max,rounds $(ARGS)
