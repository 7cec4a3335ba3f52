PYTHON ?= python3
VENV ?= .venv
WORKERS ?= 2
FIELDS := customer,order number,product,order date:date,amount:money
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet $(PIP_FLAGS) --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder

.PHONY: demo quick test lint

demo: $(VENV)/installed
	$(BIN)/bartner tag --labels "disease,drug" "She has liver and kidney failure and takes aspirin."
	$(BIN)/bartner tag "Angela Merkel met Japanese managers of Toyota in Berlin on Monday."
	$(BIN)/bartner tag --model chia "Adults with kidney or liver failure within 6 months before surgery."
	$(BIN)/bartner extract --fields "$(FIELDS)" --input examples/mail --to csv

quick: $(VENV)/installed-dev
	$(PYTEST) -m "not slow and not network"

test: $(VENV)/installed-dev
	$(PYTEST)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(VENV)/installed: setup.cfg constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

$(VENV)/installed-dev: setup.cfg constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev,onnx,ray,redact,serve,spacy]"
	touch $@ $(VENV)/installed

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
