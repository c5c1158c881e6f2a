# Builds $(BUILD_DIR)/recbench, and beside it the kit from which workers are made. Run by the top
# Makefile.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
$(VERBOSE).SILENT:

ifeq ($(origin CC),default)
CC := $(if $(shell command -v gcc),gcc,clang)
endif
CFLAGS = -O2
WARNINGS = -Wall -Wextra
HARNESS_FLAGS = -std=gnu11 -D_GNU_SOURCE -Iharness -Iimpls $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LIBRARIES = -ljansson -ldw -lelf -lgmp -lm -pthread

WORKER_SOURCES := $(wildcard harness/benchmark/worker/*.c)
# A makefile that includes this one may link EXTRA_SOURCES into recbench.
RECBENCH_SOURCES := $(filter-out $(WORKER_SOURCES),$(wildcard harness/*/*.c harness/*/*/*.c harness/*/*/*/*.c)) $(EXTRA_SOURCES)
WORKER_OBJECTS := $(patsubst %.c,$(BUILD_DIR)/%.o,$(WORKER_SOURCES) harness/base/watchdog.c)
RECBENCH_OBJECTS := $(RECBENCH_SOURCES:%.c=$(BUILD_DIR)/%.o)
KIT_FILES := $(wildcard impls/*.[ch] scripts/kit/*)

COMPILER_VERSION := $(shell LC_ALL=C $(CC) --version | head -n 1)
REVISION := $(shell git describe --always --dirty --exclude '*' 2>/dev/null)

.PHONY: all kit always
all: $(BUILD_DIR)/recbench kit
	ln -sf "$$PWD/scripts/installed/recbench-report" "$$PWD/scripts/installed/recbench-plot" $(BUILD_DIR)/

# Links, so that an edit to the machinery is seen at once.
kit: $(BUILD_DIR)/kit/worker.o
	find $(BUILD_DIR)/kit -xtype l -delete
	for file in $(KIT_FILES); do [ $(BUILD_DIR)/kit/$${file##*/} -ef $$file ] || \
	  ln -sf "$$PWD/$$file" $(BUILD_DIR)/kit/; done

# Rewritten only when it would differ, so that a change of flags rebuilds what used them.
$(BUILD_DIR)/harness.flags: export TEXT = $(COMPILER_VERSION) $(HARNESS_FLAGS) $(LDFLAGS)
$(BUILD_DIR)/built.c: export TEXT = const char built_revision[] = "$(REVISION)", \
  built_with[] = "$(subst ",',$(COMPILER_VERSION) $(CFLAGS))";
$(BUILD_DIR)/harness.flags $(BUILD_DIR)/built.c: always
	mkdir -p $(@D)
	printf '%s\n' "$$TEXT" | cmp -s - $@ || printf '%s\n' "$$TEXT" >$@

# Each list of headers names its object through the variable, so that it still applies when the same
# folder is later given by another path.
$(BUILD_DIR)/%.o: %.c $(BUILD_DIR)/harness.flags
	mkdir -p $(@D)
	$(CC) $(HARNESS_FLAGS) -MMD -MP -MT '$$(BUILD_DIR)/$*.o' -c $< -o $@

$(BUILD_DIR)/kit/worker.o: $(WORKER_OBJECTS)
	mkdir -p $(@D)
	$(LD) -r $^ -o $@

$(BUILD_DIR)/recbench: $(RECBENCH_OBJECTS) $(BUILD_DIR)/built.c
	$(CC) $(LDFLAGS) $^ $(LIBRARIES) -o $@.new && mv $@.new $@

-include $(WORKER_OBJECTS:.o=.d) $(RECBENCH_OBJECTS:.o=.d)
