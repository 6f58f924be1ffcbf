BENCH ?= $(HOME)/frappe-bench
VENV ?= .venv
# Each test worker runs a site of its own.
WORKERS ?= 2
PYTHON := $(VENV)/bin/python
export BENCH

.PHONY: demo demo-stop demo-reset test lint bench faults docs environment

demo: environment
	@$(PYTHON) -m sandbox.demo start

demo-stop: environment
	@$(PYTHON) -m sandbox.demo stop

demo-reset: environment
	@$(PYTHON) -m sandbox.demo reset

test: environment
	$(PYTHON) -m pytest --numprocesses $(WORKERS) --dist loadfile $(ARGS)

lint: environment
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
	$(VENV)/bin/lint-imports

bench: environment
	@$(PYTHON) -m benchmarks $(ARGS)

faults: environment
	@$(PYTHON) -m sandbox.outages $(ARGS)

docs: environment
	@$(PYTHON) -m sandbox.reference

environment:
	@python3 -m sandbox.environment $(VENV)
