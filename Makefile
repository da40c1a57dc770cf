PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/node_modules/.bin:$(PATH)

.PHONY: run test lint bundle types reference bench release

run: .venv/installed bundle
	$(BIN)/whosup serve $(ARGS)

# Three workers keep two cores busy, since a browser test spends much of its time waiting.
test: lint bundle
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/tools types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.protocol_reference --check
	npx biome ci .
	for project in */tsconfig.json; do npx tsc -p $$project || exit 1; done

bundle: .venv/installed
	$(BIN)/python scripts/bundle.py

types: .venv/tools
	$(BIN)/python scripts/protocol_schema.py | node scripts/protocol_types.mjs

reference: .venv/tools
	$(BIN)/python -m scripts.protocol_reference

bench: .venv/tools bundle
	$(BIN)/python -m benchmarks $(ARGS)

release: .venv/tools
	$(BIN)/python -m scripts.release $(ARGS)

.venv/installed: pyproject.toml requirements-dev.txt package-lock.json
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt --editable .
	touch $@

.venv/tools: .venv/installed
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	npm ci --ignore-scripts
	touch $@
