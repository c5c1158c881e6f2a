# The front door. `make help` lists the goals and their variables.

BUILD_DIR = build
OUT = results/latest
RESULTS = results/latest/results.json
PREFIX ?= /usr/local
JOBS = $(shell nproc)
TOLERANCE = 2
IMPLS =
BASE =
OPTIONS =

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
export BASE PYTHON

RECBENCH = $(BUILD_DIR)/recbench
CHECK_DIR = $(BUILD_DIR)/check
VERSION := $(shell sed -n 's/.*RECBENCH_VERSION "\(.*\)"/\1/p' harness/base/manifest.h)
NEED = scripts/install-packages.sh
# Compiling is parallel. Goals never are: nothing may run beside a timing.
COMPILE = $(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) BUILD_DIR=$(BUILD_DIR)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
$(VERBOSE).SILENT:
.PHONY: all bench report baseline check test lint install uninstall dist clean help

all: ## build build/recbench; installs nothing
	$(NEED) --only-check build
	+$(COMPILE) -f harness/build.mk

# The old results stay whole until the new ones and their report are complete. A wrong value
# (exit 1) is still drawn, and then fails the goal.
bench: ## measure everything and draw the report into results/latest/
	$(NEED) build count hyperfine report
	+$(COMPILE) -f harness/build.mk
	draft="$$OUT_PATH/.draft"; trap 'rmdir "$$draft" 2>/dev/null; exit 130' INT; \
	$(RECBENCH) bench $(OPTIONS) -o "$$draft" >/dev/null; found=$$?; [ $$found -le 1 ] && \
	"$$(scripts/find-python.sh)" -B scripts/outside_view.py $(RECBENCH) "$$draft/results.json" && \
	scripts/recbench-report "$$draft" -o "$$OUT_PATH" && \
	mv "$$draft/results.json" "$$OUT_PATH/" && rm -r "$$draft" && exit $$found

report: ## redraw RESULTS=FILE beside that file, or into OUT=DIR, without measuring
	$(NEED) report
	scripts/recbench-report "$$RESULTS_PATH" $(if $(filter command,$(origin OUT)),-o "$$OUT_PATH")

baseline: ## write results/baseline.json, which `check` compares with
	$(NEED) build count
	+$(COMPILE) -f harness/build.mk
	[ -w "$${BASELINE_PATH%/*}" ] || { echo "Cannot write $$BASELINE_PATH" >&2; exit 2; }
	$(RECBENCH) bench --deterministic $(OPTIONS) -o $(CHECK_DIR) >/dev/null
	cp $(CHECK_DIR)/results.json "$$BASELINE_PATH.draft" || { rm -f "$$BASELINE_PATH.draft"; exit 2; }
	mv "$$BASELINE_PATH.draft" "$$BASELINE_PATH"
	echo "Wrote $$BASELINE_PATH"

OLD_RESULTS = $(if $(BASE),$(CHECK_DIR)/base.json,"$$BASELINE_PATH")
COMPARE = $(RECBENCH) compare $(OLD_RESULTS) $(CHECK_DIR)/results.json --tolerance $(TOLERANCE)

check: ## fail on a regression from the baseline, or from the git revision BASE=REV
	$(NEED) build count $(if $(BASE),git)
	rm -rf $(CHECK_DIR) && mkdir -p $(CHECK_DIR)
ifdef BASE
	+MAKE='$(MAKE)' scripts/measure-revision.sh "$$BASE" $(OLD_RESULTS)
else
	[ -e "$$BASELINE_PATH" ] || \
	  { echo "$$BASELINE_PATH does not exist: run make baseline, or give BASE=REV" >&2; exit 2; }
endif
	+$(COMPILE) -f harness/build.mk
	$(RECBENCH) bench --deterministic $(OPTIONS) -o $(CHECK_DIR) >/dev/null || [ $$? = 1 ]
	$(COMPARE) --markdown >$(CHECK_DIR)/comparison.md || [ $$? = 1 ]
	$(COMPARE)

test: ## run the unit tests under sanitizers, then the end-to-end tests
	$(NEED) build count hyperfine report git test
	+$(COMPILE) -f harness/build.mk
	+$(COMPILE) -f tests/build.mk BUILD_DIR=$(BUILD_DIR)/tests
	RECBENCH_BUILD_DIR=$(BUILD_DIR) "$$(scripts/find-python.sh matplotlib jinja2 pytest xdist hypothesis)" \
	  -B -m pytest -n $(JOBS) --dist loadfile $(OPTIONS)

lint: ## check the layout, warnings and types of all code
	$(NEED) build report lint
	+$(COMPILE) -f tests/lint.mk

install: all ## install under PREFIX (default /usr/local), inside DESTDIR if given
	install -d "$$INSTALL_PATH/bin" "$$INSTALL_PATH/share/man/man1"
	install -d "$$INSTALL_PATH/share/recbench/report"
	install -m 755 $(RECBENCH) "$$INSTALL_PATH/bin/"
	install -m 755 scripts/recbench-report scripts/find-python.sh "$$INSTALL_PATH/share/recbench/"
	install -m 644 scripts/draw_report.py "$$INSTALL_PATH/share/recbench/"
	install -m 644 scripts/report/*.* "$$INSTALL_PATH/share/recbench/report/"
	install -m 644 docs/recbench.1 "$$INSTALL_PATH/share/man/man1/"
	ln -sf ../share/recbench/recbench-report "$$INSTALL_PATH/bin/recbench-report"
	ln -sf recbench.1 "$$INSTALL_PATH/share/man/man1/recbench-report.1"
	echo "Installed recbench and recbench-report in $$INSTALL_PATH/bin"

# By name, never by folder: share/recbench may be where someone keeps the checkout.
uninstall: ## remove what `install` put under PREFIX
	cd "$$INSTALL_PATH" && rm -f bin/recbench bin/recbench-report share/man/man1/recbench.1 \
	  share/man/man1/recbench-report.1 $(patsubst scripts/%,share/recbench/%,scripts/recbench-report \
	  scripts/find-python.sh scripts/draw_report.py $(wildcard scripts/report/*.*)) && \
	for folder in share/recbench/report share/recbench; do \
	  [ ! -d $$folder ] || rmdir --ignore-fail-on-non-empty $$folder; done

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
	sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | awk -F '\t' '{printf "make %-11s%s\n", $$1, $$2}'
	printf '%s\n' '' \
	  'IMPLS=DIR                  measure the functions in DIR instead of impls/' \
	  'BUILDS="gcc-O1 clang-O3"   the builds to compile' \
	  'FLAGS_gcc-mine="-O2 ..."   the flags of one build; CC_gcc-mine= names its compiler' \
	  'OPTIONS="--quick -f sum"   passed to `recbench bench`, or by `make test` to pytest' \
	  'OUT=DIR                    where bench and report write' \
	  'TOLERANCE=2                the change, in percent, that `check` lets pass' \
	  'PYTHON=PATH                the interpreter to use' \
	  'VERBOSE=1                  show the commands'
