PYTHON ?= python3
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test

demo: $(INSTALLED)
	$(BIN)/softchef ask --want gin --want "apple juice" --avoid mint --user sample

test: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	@# On Linux, PyPI's torch brings gigabytes of CUDA libraries. Where pip is pointed elsewhere, that choice stands.
	@[ "$$(uname)" != Linux ] || $(BIN)/pip config list | grep -q -e index -e find-links || \
		$(BIN)/pip install --quiet --no-deps --retries 0 --timeout 10 --index-url $(TORCH_INDEX) --constraint constraints.txt torch \
		2> /dev/null || echo "PyTorch's CPU build cannot be fetched, so the larger one on PyPI is used."
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m compileall -q psl ontologies caselib cbr generation softchef
	touch $@
