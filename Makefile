# The front door. `make help` lists the goals and their variables.

BUILD_DIR = build
OUT = results/latest
RESULTS = results/latest/results.json
PREFIX ?= /usr/local
JOBS = $(shell nproc)
TOLERANCE = 2
INVOCATIONS = 100
IMPLS =
BASE =
OPTIONS =
LANGUAGES =

# Paths reach recipes through the environment, where no character in them needs quoting.
home_expanded = $(if $(filter ~/%,$(firstword $1)),$(HOME)$(subst ^~,,^$1),$1)
export OUT_PATH := $(call home_expanded,$(OUT))
export RESULTS_PATH := $(call home_expanded,$(RESULTS))
export INSTALL_PATH := $(DESTDIR)$(call home_expanded,$(PREFIX))
export IMPLS_PATH := $(call home_expanded,$(IMPLS))
ifdef IMPLS_PATH
IMPLS_PATH := $(or $(shell CDPATH= cd -- '$(subst ','\'',$(IMPLS_PATH))' 2>/dev/null && pwd -P),\
  $(error IMPLS=$(IMPLS) is not a folder; a relative path starts from $(CURDIR)))
endif
export BASELINE_PATH := $(or $(IMPLS_PATH),results)/baseline.json
export BASE PYTHON LANGUAGES

BUILDS = $(file <scripts/kit/usual-builds)
comma := ,

# Each folder of functions has its own workers. $(BUILD_DIR)/cases leads to the last that was built.
CASE_SET := $(if $(IMPLS_PATH),outside-$(shell printf %s '$(subst ','\'',$(IMPLS_PATH))' | cksum | cut -d ' ' -f 1),impls)
export RECBENCH_CASES := $(BUILD_DIR)/sets/$(CASE_SET)
export RECBENCH := $(BUILD_DIR)/recbench
CHECK_DIR = $(BUILD_DIR)/check
VERSION := $(shell sed -n 's/.*RECBENCH_VERSION "\(.*\)"/\1/p' harness/base/version.h)
NEED = scripts/make/install-packages.sh
PYTHON_WITH = scripts/installed/find-python.sh
# Compiling is parallel. Goals never are: nothing may run beside a timing.
COMPILE = $(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) BUILD_DIR=$(BUILD_DIR)

define BUILD_EVERYTHING
+$(COMPILE) -f harness/build.mk
+MAKE='$(MAKE)' $(BUILD_DIR)/kit/build-cases.sh "$${IMPLS_PATH:-$$(pwd -P)/impls}" $(RECBENCH_CASES) \
  '$(subst $(comma), ,$(BUILDS))'
scripts/make/announce-build.sh $(BUILD_DIR) $(CASE_SET)
endef

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
$(VERBOSE).SILENT:
.PHONY: all bench report baseline check check-timer test test-sanitized test-page test-runtimes lint reference install install-light uninstall dist clean help

all: ## build build/recbench and its cases; installs nothing
	$(NEED) --only-check build
	$(BUILD_EVERYTHING)

bench: ## measure everything and draw the report into results/latest/
	$(NEED) build count hyperfine report
	$(BUILD_EVERYTHING)
	$(if $(LANGUAGES),scripts/make/build-languages.sh $(BUILD_DIR)/languages "$$LANGUAGES")
	PYTHONPATH=scripts/installed exec "$$($(PYTHON_WITH) matplotlib jinja2)" -B -X utf8 scripts/make/bench.py \
	  "$$OUT_PATH" $(OPTIONS) $(if $(LANGUAGES),--languages $(BUILD_DIR)/languages/programs)

reference: ## renew results/reference, with every language and only the files that are read
	+$(MAKE) bench OUT=results/reference LANGUAGES=all
	find results/reference/figures -name '*.png' -delete
	"$$($(PYTHON_WITH) json)" -m json.tool --compact results/reference/results.json $(BUILD_DIR)/reference.json
	mv $(BUILD_DIR)/reference.json results/reference/results.json

report: ## redraw RESULTS=FILE beside that file, or into OUT=DIR, without measuring
	$(NEED) build report
	+$(COMPILE) -f harness/build.mk
	scripts/installed/recbench-report "$$RESULTS_PATH" $(if $(filter command,$(origin OUT)),-o "$$OUT_PATH")

baseline: ## write results/baseline.json, which `check` compares with
	$(NEED) build count
	$(BUILD_EVERYTHING)
	$(RECBENCH) bench --deterministic $(OPTIONS) -o $(CHECK_DIR) --save-baseline "$$BASELINE_PATH" >/dev/null
	echo "Wrote $$BASELINE_PATH"

OLD_RESULTS = $(if $(BASE),$(CHECK_DIR)/base.json,"$$BASELINE_PATH")
COMPARE = $(RECBENCH) compare $(OLD_RESULTS) $(CHECK_DIR)/results.json --tolerance $(TOLERANCE)

check: ## fail on a regression from the baseline file, or from the git revision BASE=REV
	$(NEED) build count $(if $(BASE),git)
	rm -rf $(CHECK_DIR) && mkdir -p $(CHECK_DIR)
ifdef BASE
	+MAKE='$(MAKE)' scripts/make/measure-revision.sh "$$BASE" $(OLD_RESULTS)
else
	[ -e "$$BASELINE_PATH" ] || \
	  { echo "$$BASELINE_PATH does not exist: run make baseline, or give BASE=REV" >&2; exit 2; }
endif
	$(BUILD_EVERYTHING)
	$(RECBENCH) bench --deterministic $(OPTIONS) -o $(CHECK_DIR) >/dev/null || [ $$? = 1 ]
	$(COMPARE) --markdown >$(CHECK_DIR)/comparison.md || [ $$? = 1 ]
	$(COMPARE)

check-timer: ## measure how well the timer's intervals hold on this machine
	$(NEED) build jq
	$(BUILD_EVERYTHING)
	scripts/make/check-timer.sh $(INVOCATIONS)

test: ## run the unit tests under sanitizers, then the end-to-end tests
	$(NEED) build count hyperfine report git jq test
	$(BUILD_EVERYTHING)
	+$(COMPILE) -f tests/build.mk BUILD_DIR=$(BUILD_DIR)/tests
	RECBENCH_BUILD_DIR=$(BUILD_DIR) "$$($(PYTHON_WITH) matplotlib jinja2 pytest xdist hypothesis)" \
	  -B -m pytest -n $(JOBS) --dist loadfile $(OPTIONS)

test-sanitized: ## run end-to-end tests against a recbench built with ASan and UBSan
	$(NEED) build count report git jq test
	$(BUILD_EVERYTHING)
	+$(COMPILE) -f tests/sanitized/build.mk BUILD_DIR=$(BUILD_DIR)/sanitized
	tests/sanitized/run.sh $(BUILD_DIR)/sanitized "$$($(PYTHON_WITH) matplotlib jinja2 pytest xdist hypothesis)" \
	  -n $(JOBS) --dist loadfile $(OPTIONS)

test-page: ## test report.html in headless Chromium
	$(NEED) build count report test browser
	+$(COMPILE) -f harness/build.mk
	RECBENCH_BUILD_DIR=$(BUILD_DIR) "$$($(PYTHON_WITH) matplotlib jinja2 pytest hypothesis)" \
	  -B -m pytest tests/page.py

test-runtimes: ## test programs in Node, Ruby, Lua, Go, Java, OCaml and Rust
	$(NEED) build count report test runtimes
	+$(COMPILE) -f harness/build.mk
	RECBENCH_BUILD_DIR=$(BUILD_DIR) "$$($(PYTHON_WITH) matplotlib jinja2 pytest xdist hypothesis)" \
	  -B -m pytest -n $(JOBS) tests/runtimes.py $(OPTIONS)

lint: ## check the layout, warnings, includes and types of all code
	$(NEED) build report lint
	+$(COMPILE) -f tests/lint.mk

# Only `explore` needs Valgrind, so an installation goes ahead without it. One into DESTDIR is for
# another machine, and adds no package to this one.
NEED_VALGRIND = $(NEED) $(if $(DESTDIR),--only-check) count || \
  echo 'Until then, `recbench explore --expect safe` fails, since it cannot count recursion.' >&2

install: all ## install under PREFIX (default /usr/local), inside DESTDIR if given
	$(NEED_VALGRIND)
	scripts/make/install.sh install "$$INSTALL_PATH" $(BUILD_DIR) $(RECBENCH_CASES)

install-light: ## the same without the built-in functions: for your own programs and functions
	$(NEED) --only-check build
	$(NEED_VALGRIND)
	+$(COMPILE) -f harness/build.mk
	scripts/make/install.sh install "$$INSTALL_PATH" $(BUILD_DIR) ''

uninstall: ## remove what `install` put under PREFIX
	scripts/make/install.sh uninstall "$$INSTALL_PATH"

dist: ## pack the source into build/recbench-VERSION.tar.gz
	mkdir -p $(BUILD_DIR)
	tar -czf $(BUILD_DIR)/recbench-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
	  --exclude=__pycache__ --exclude=results/latest --transform='s,^,recbench-$(VERSION)/,' \
	  Makefile README.md CHANGELOG.md LICENSE pyproject.toml .ci .clang-format .clang-tidy .flake8 \
	  .github .gitignore docs harness impls results scripts tests
	echo "Wrote $(BUILD_DIR)/recbench-$(VERSION).tar.gz"

clean: ## remove build/; results are kept
	rm -rf $(BUILD_DIR)

help: ## show this list
	sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | awk -F '\t' '{printf "make %-15s%s\n", $$1, $$2}'
	printf '%s\n' '' \
	  'IMPLS=DIR                  measure the functions in DIR instead of impls/' \
	  'BUILDS="gcc-O1 clang-O3"   the builds to compile' \
	  'FLAGS_gcc-mine="-O2 ..."   the flags of one build; CC_gcc-mine= names its compiler' \
	  'OPTIONS="--quick -f sum"   passed to `recbench bench`, or by `make test` to pytest' \
	  'LANGUAGES="ruby lua"       also measure sum in these languages, or in all' \
	  'OUT=DIR                    where bench and report write' \
	  'TOLERANCE=2                the change, in percent, that `check` lets pass' \
	  'INVOCATIONS=100            how often `check-timer` runs each command' \
	  'PYTHON=PATH                the interpreter to use' \
	  'VERBOSE=1                  show the commands'
