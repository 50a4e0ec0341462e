PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
# cpu or cuda. Empty: cuda where there is a GPU.
TORCH ?=
# For `make bench`: see docs/speed.md.
DATA ?=
PARTS ?=
BENCH_OPTIONS ?=
# For `make images`: the Dockerfile's targets. Empty: all of them.
TARGETS ?=

BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --no-deps
export PATH := $(PATH):$(CURDIR)/.tools/bin
export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: run install models lint test test-quick test-system images test-images bench locks

run: models
	@echo "Starting on http://$(HOST):$(PORT). Open it in a browser, or try:"
	@echo "  curl $(HOST):$(PORT)/v1/label -H 'Content-Type: text/plain' -d 'Nous soutenons votre projet.'"
	@exec $(BIN)/rolecast serve --host $(HOST) --port $(PORT)

install: .venv/installed

models: install
	$(BIN)/rolecast models pull

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test: lint models
	scripts/install-tools.sh redis-server
	$(BIN)/pytest --ignore tests/system --ignore tests/images

test-quick: .venv/installed-dev
	scripts/install-tools.sh redis-server
	$(BIN)/pytest --ignore tests/system --ignore tests/images -m "not models"

test-system: .venv/installed-dev models
	scripts/install-tools.sh redis-server chromium docker-compose
	$(BIN)/pytest tests/system

images:
	scripts/install-tools.sh docker-compose
	$(PYTHON) scripts/build_images.py $(TARGETS)

test-images: .venv/installed-dev images
	$(BIN)/pytest tests/images --capture=no

bench: .venv/installed-dev models
	-scripts/install-tools.sh redis-server fr_core_news_md
	$(BIN)/python benchmarks/bench.py $(if $(DATA),--data "$(DATA)") $(BENCH_OPTIONS) $(PARTS)

locks: .venv/installed-dev
	scripts/lock.sh $(UPGRADE)

$(BIN)/pip:
	@$(PYTHON) scripts/check_platform.py
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml locks/rolecast.txt | $(BIN)/pip
	@echo "Installing into .venv. The first time, this takes a few minutes."
	scripts/install-torch.sh $(BIN)/python $(TORCH)
	$(PIP_INSTALL) -r locks/rolecast.txt
	$(PIP_INSTALL) --no-build-isolation --editable .
	@touch $@

.venv/installed-dev: .venv/installed locks/dev.txt
	$(PIP_INSTALL) -r locks/dev.txt
	@touch $@
