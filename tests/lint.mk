# What `make lint` checks. Run by the top Makefile.

$(VERBOSE).SILENT:
C_FILES := $(shell find impls harness tests docs -name '*.[ch]')
TIDY := $(addprefix tidy/,$(filter %.c,$(C_FILES)))
TIDY_FLAGS = -std=gnu11 -D_GNU_SOURCE -Iimpls -Iharness -Wall -Wextra \
  -DIMPL_FUNCTION='"f"' -DIMPL_STRATEGY='"s"'
LINTER := $(shell scripts/installed/find-python.sh flake8 mypy jinja2)
STRICT = $(MAKE) all WARNINGS='-Wall -Wextra -Wshadow -Werror'

.PHONY: all layout includes warnings python shell $(TIDY)
all: layout includes python shell warnings $(TIDY)
	echo "Lint passed"

layout:
	clang-format --dry-run --Werror $(C_FILES)

includes:
	tests/check-includes.sh harness

# Real builds, since many warnings come only from the optimiser. The harness gets each compiler.
warnings:
	+$(STRICT) BUILD_DIR=$(BUILD_DIR)/lint
	+! command -v clang >/dev/null || $(STRICT) BUILD_DIR=$(BUILD_DIR)/lint-clang CC=clang BUILDS=clang-O1

$(TIDY): tidy/%:
	said=$$(clang-tidy --quiet $* -- $(TIDY_FLAGS) 2>&1) || { echo "$$said"; exit 1; }

# Tests get longer lines, for the C that they hold.
python:
	$(LINTER) -B -m flake8 scripts impls/languages
	$(LINTER) -B -m flake8 --max-line-length=120 tests
	MYPYPATH=scripts/installed $(LINTER) -B -m mypy --no-error-summary scripts/installed scripts/make

shell:
	shellcheck .ci/run scripts/*/*.sh scripts/installed/recbench-* tests/*.sh tests/sanitized/*.sh \
	  impls/languages/*/language.sh
