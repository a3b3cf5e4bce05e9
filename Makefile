PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint schema proofs bench race

demo: .venv/.installed
	$(BIN)/dealwright demo

test: .venv/.installed-dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m resolvers.schema | diff -u schema.graphql -

schema: .venv/.installed
	$(BIN)/python -m resolvers.schema > schema.graphql

proofs: .venv/.installed-dev
	$(BIN)/python -m pytest -q -s -m long
	.ci/with-postgres $(BIN)/python -m pytest -q -s -m long

bench: .venv/.installed-dev
	.ci/with-postgres $(BIN)/python -m benchmarks $(ARGS)

race: .venv/.installed-dev
	.ci/with-postgres $(BIN)/python -m benchmarks.race $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[dev]'
	touch $@ .venv/.installed
