# Builds and runs the unit tests, under ASan and UBSan. Run by the top Makefile.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
$(VERBOSE).SILENT:

ifeq ($(origin CC),default)
CC := $(if $(shell command -v gcc),gcc,clang)
endif
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_FLAGS = -std=gnu11 -D_GNU_SOURCE -Iharness -Iimpls -Wall -Wextra $(CPPFLAGS)
UNIT_LIBS = $(LDFLAGS) -lcmocka -ljansson -lgmp -lm

# The modules that start no process. The sanitizers have a malloc and fault handlers of their own.
SEARCHES = $(wildcard harness/depth/*.c) tests/unit/simulation.c harness/cli/parse.c \
  $(filter-out %/machine.c,$(wildcard harness/results/*.c)) \
  $(patsubst %,harness/base/%.c,length_field memory names note progress shell text utf8) \
  $(wildcard harness/base/shape/*.c)
MODULES = $(SEARCHES) $(wildcard harness/results/*/*.c) harness/base/files.c \
  $(patsubst %,harness/benchmark/%.c,timing/schedule timing/statistics worker/batch_sizes) \
  $(wildcard tests/unit/simulated_*.c) harness/cli/fail.c harness/cli/table.c \
  $(filter-out %/exploration.c %/program_oracle.c,$(wildcard harness/program/explore/*.c)) \
  $(wildcard harness/program/explore/*/*.c) \
  $(patsubst %,harness/program/count/%.c,bounded call_graph library_routines profile seen_recursions \
    shell_wrapper symbols)
CASES = $(wildcard impls/*.c impls/*/*.c) $(patsubst %,harness/benchmark/worker/%.c,case_state switch)
PROGRAMS = $(patsubst %.c,$(BUILD_DIR)/%,$(wildcard tests/unit/test_*.c))

.PHONY: run
run: $(PROGRAMS) $(BUILD_DIR)/properties.so
	for program in $(PROGRAMS); do $$program || exit 1; done

$(BUILD_DIR)/%.o: %.c tests/build.mk
	mkdir -p $(@D)
	$(CC) $(UNIT_FLAGS) $(SANITIZE) -DIMPL_FUNCTION='"$(notdir $(*D))"' -DIMPL_STRATEGY='"$(*F)"' \
	  -MMD -MP -c $< -o $@

# A test takes only what it uses from an archive, so a folder may also hold files that start processes.
$(BUILD_DIR)/modules.a: $(MODULES:%.c=$(BUILD_DIR)/%.o)
	rm -f $@
	$(AR) qcs $@ $^

$(PROGRAMS): %: %.o $(BUILD_DIR)/modules.a
	$(CC) $(SANITIZE) $(filter %.o,$^) $(filter %.a,$^) $(UNIT_LIBS) -o $@

$(BUILD_DIR)/tests/unit/test_implementations: $(CASES:%.c=$(BUILD_DIR)/%.o)

# For Hypothesis, through ctypes.
$(BUILD_DIR)/properties.so: $(SEARCHES) $(wildcard harness/*/*.h harness/base/*/*.h tests/unit/*.h)
	mkdir -p $(@D)
	$(CC) $(UNIT_FLAGS) -O1 -shared -fPIC $(filter %.c,$^) $(LDFLAGS) -lgmp -lm -o $@

-include $(patsubst %.c,$(BUILD_DIR)/%.d,$(MODULES) $(CASES) $(wildcard tests/unit/test_*.c))
