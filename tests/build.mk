# Builds and runs the unit tests, under ASan and UBSan. Run by the top Makefile.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
$(VERBOSE).SILENT:
.DEFAULT_GOAL := run

SANITIZE = -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
override BUILDS = sanitized
CC_sanitized = $(CC)
FLAGS_sanitized = $(SANITIZE)
include impls/cases.mk

UNIT_FLAGS = -std=gnu11 -D_GNU_SOURCE -Iharness -Iimpls $(WARNINGS) $(COMMON_FLAGS)
UNIT_LIBS = $(LDFLAGS) -lcmocka -ljansson -lgmp -lm
# The modules that start no process. The sanitizers have a malloc and fault handlers of their own.
MODULES = base/fail base/names base/parse base/text cli/table measure/growth measure/search \
  measure/statistics results/compare results/document results/record results/scope
MODULE_OBJECTS = $(MODULES:%=$(BUILD_DIR)/harness/%.o)
PROGRAMS = $(patsubst %.c,$(BUILD_DIR)/%,$(wildcard tests/unit/test_*.c))

$(call remember,$(BUILD_DIR)/flags,$(VERSION_spec) $(UNIT_FLAGS) $(SANITIZE) $(CASE_OBJECTS))

.PHONY: run
run: $(PROGRAMS) $(BUILD_DIR)/properties.so
	for program in $(PROGRAMS); do $$program || exit 1; done

$(BUILD_DIR)/%.o: %.c $(BUILD_DIR)/flags
	mkdir -p $(@D) && $(CC) $(UNIT_FLAGS) $(SANITIZE) -MMD -MP -c $< -o $@

$(PROGRAMS): %: %.o $(MODULE_OBJECTS)
	$(CC) $(SANITIZE) $^ $(UNIT_LIBS) -o $@

$(BUILD_DIR)/tests/unit/test_implementations: $(BUILD_DIR)/impls/impl.o \
  $(filter-out %.traced.o,$(CASE_OBJECTS))

# For Hypothesis, through ctypes.
$(BUILD_DIR)/properties.so: tests/unit/model_search.c harness/base/parse.c harness/measure/search.c \
    $(wildcard harness/*/*.h) $(BUILD_DIR)/flags
	$(CC) $(UNIT_FLAGS) -O2 -shared -fPIC $(filter %.c,$^) $(LDFLAGS) -lgmp -lm -o $@

-include $(wildcard $(BUILD_DIR)/harness/*/*.d $(BUILD_DIR)/impls/*.d $(BUILD_DIR)/tests/unit/*.d)
