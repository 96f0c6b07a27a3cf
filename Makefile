# Needs only Python 3.11 or newer. Everything is installed into .venv.

IS_NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11 python; do \
	$$p -c '$(IS_NEW_ENOUGH)' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin

.PHONY: demo test lint chaos bench diagrams screenshots

demo: .venv/app
	$(BIN)/house-agent demo $(ARGS)

test: .venv/dev
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

chaos: .venv/dev
	$(BIN)/python -m tests.chaos.run $(ARGS)

bench: .venv/dev
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)

diagrams: .venv/dev
	$(BIN)/python -m tests.diagrams

screenshots: .venv/dev
	$(BIN)/python -m tests.screenshots

$(BIN)/pip:
	$(if $(PYTHON),,$(error Python 3.11 or newer was not found. Install it, or run make PYTHON=/path/to/python))
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/app
