PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile
BUF := npx --yes @bufbuild/buf@1.76.0
PROTO_BASELINE := stable/protos.binpb
NODE_TOOLS := clients/typescript/node_modules/.package-lock.json
BUF_BUILD := $(BUF) build --exclude-source-info --output

# An installed package has its bytecode. Without it, every process that we start is far slower.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test test-slow test-frontends test-all client-wheel lint generate stable bench load drills install-check constraints clean

serve: $(VENV)/has-base
	@exec $(BIN)/titlebout serve $(ARGS)

test: $(VENV)/has-test
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: $(VENV)/has-test
	$(PYTEST) -m slow $(ARGS)

test-frontends: $(VENV)/has-test
	$(PYTEST) tests/clients/unity tests/clients/web tests/clients/typescript $(ARGS)

# The three above in one run. Many of their tests wait on a program, hence more workers than cores.
# Sorted by their number of tests, the files of a few long ones would come last and leave a core idle.
test-all: $(VENV)/has-test
	$(PYTEST) --numprocesses 3 --no-loadscope-reorder --timeout 300 \
		--override-ini 'norecursedirs=node_modules .*' $(ARGS)

client-wheel: $(VENV)/has-lint
	$(BIN)/python -m build --wheel --outdir dist clients/python

lint: $(VENV)/has-lint $(VENV)/has-load $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	$(BUF) lint
	$(BUF) format --diff --exit-code
	$(BUF) breaking --against $(PROTO_BASELINE)
	$(BUF_BUILD) - | cmp - $(PROTO_BASELINE) || { echo 'The protos have grown. Run `make stable`.'; exit 1; }
	$(BIN)/python -m scripts.stubs --check
	$(BIN)/python -m scripts.checks --check
	$(BIN)/python -m scripts.reference --check
	$(BIN)/python -m scripts.csharp --check
	$(BIN)/python -m scripts.typescript --check
	$(BIN)/python -m scripts.openapi --check

generate: $(VENV)/has-lint $(NODE_TOOLS)
	$(BIN)/python -m scripts.stubs
	$(BIN)/python -m scripts.checks
	$(BIN)/python -m scripts.reference
	$(BIN)/python -m scripts.csharp
	$(BIN)/python -m scripts.typescript
	$(BIN)/python -m scripts.openapi

stable:
	$(BUF) breaking --against $(PROTO_BASELINE) && $(BUF_BUILD) $(PROTO_BASELINE)

bench: $(VENV)/has-load
	$(BIN)/python -m load.bench $(ARGS)

load: $(VENV)/has-load
	$(BIN)/python -m load.locust $(ARGS)

drills: $(VENV)/has-load
	$(BIN)/python -m load.drills $(ARGS)

install-check: $(VENV)/has-lint
	$(BIN)/python -m scripts.install_check

constraints: clean $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test,lint,load]'
	{ head -n 1 constraints.txt; $(BIN)/python -m pip freeze --exclude-editable; } > constraints.new
	mv constraints.new constraints.txt

clean:
	rm -rf $(VENV)

$(NODE_TOOLS): clients/typescript/package-lock.json
	npm ci --prefix clients/typescript --ignore-scripts --no-audit --no-fund

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("titlebout needs Python 3.11 or later; name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/has-base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

# Most of these libraries' modules are never imported, so their bytecode is left until it is needed.
$(VENV)/has-all: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[test,lint,load]' --no-compile
	@touch $@ $(addprefix $(VENV)/has-,base test lint load)

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@ $(VENV)/has-base
