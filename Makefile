VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin

.PHONY: demo test test-postgres lint manual requirements

demo: .venv/installed
	LABMATES_HOME=.venv/demo $(BIN)/labmates ask --file examples/proposal.md --yes \
		"@statistician @skeptic @ethicist is this study's conclusion sound?"

test: .venv/installed
	$(BIN)/pytest -n auto

# Every test, those that need a server too, and then storage and the stories again on PostgreSQL.
test-postgres: .venv/installed
	$(BIN)/python -m tests.postgres $(BIN)/pytest -n auto
	$(BIN)/python -m tests.postgres $(BIN)/pytest -n auto --postgres tests/storage
	$(BIN)/python -m tests.postgres $(BIN)/pytest -n auto --postgres tests/conformance -k slack

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

manual: .venv/installed
	$(BIN)/python -m tools.commands_page > docs/commands.md
	$(BIN)/python -m labmates.adapters.slack.manifest > deploy/slack-manifest.json

# For the image. It takes uv.
requirements:
	uv pip compile --quiet pyproject.toml --output-file deploy/requirements.txt --generate-hashes \
		--no-header --no-annotate --python-version $(VERSION) --python-platform x86_64-manylinux_2_36

.venv/installed: pyproject.toml .python-version
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable '.[test,lint]'
	touch $@
