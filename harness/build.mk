# Links the harness and every case into $(BUILD_DIR)/recbench. Run by the top Makefile.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
$(VERBOSE).SILENT:
.DEFAULT_GOAL := program

include impls/cases.mk

CFLAGS = -O2
HARNESS_FLAGS = -std=gnu11 -D_GNU_SOURCE -Iharness -Iimpls $(WARNINGS) $(COMMON_FLAGS)
HARNESS_LIBS = -ljansson -lgmp -lm -lrt -ldl
HARNESS_SOURCES := $(wildcard harness/*/*.c) impls/impl.c
HARNESS_OBJECTS := $(HARNESS_SOURCES:%.c=$(BUILD_DIR)/%.o)
STRATEGY_NAMES := $(foreach f,$(FUNCTIONS),$($f.strategies:%=$f/%))

# What only the build knows, for base/manifest.h.
c_string = "$(subst ",\",$(subst \,\\,$1))"
define MANIFEST
#include "base/manifest.h"
const char manifest_revision[] = "$(shell git -C $(ROOT) describe --always --dirty --exclude '*' 2>/dev/null)";
const char manifest_harness_compiler[] = $(call c_string,$(VERSION_spec) $(CFLAGS));
const struct build manifest_builds[] = {$(foreach b,$(WANTED_BUILDS),
  {"$b", $(if $(VERSION_$b),$(call c_string,$(VERSION_$b)),0), $(call c_string,$(call flags_of,$b))},)
  {0, 0, 0}};
__asm__(".pushsection .rodata\n.globl manifest_sources\nmanifest_sources:\n"$(foreach s,$(STRATEGY_NAMES),
  ".asciz \"$s\"\n.incbin \"$(ROOT)/$s.c\"\n.byte 0\n")
  ".byte 0\n.popsection");
endef

$(call remember,$(BUILD_DIR)/manifest.c,$(MANIFEST))
$(call remember,$(BUILD_DIR)/harness.flags,$(VERSION_spec) $(HARNESS_FLAGS) $(CFLAGS))
$(call remember,$(BUILD_DIR)/link.flags,$(LDFLAGS) $(CASE_LIBS) $(CASE_OBJECTS) $(HARNESS_OBJECTS))

.PHONY: program
program: $(BUILD_DIR)/recbench
	$(if $(ABSENT_BUILDS),echo "Left out because their compiler is not installed: $(ABSENT_BUILDS)" >&2,:)

$(HARNESS_OBJECTS): $(BUILD_DIR)/%.o: %.c $(BUILD_DIR)/harness.flags
	mkdir -p $(@D) && $(CC) $(HARNESS_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD_DIR)/manifest.o: $(BUILD_DIR)/manifest.c harness/base/manifest.h $(STRATEGY_NAMES:%=$(ROOT)/%.c)
	$(CC) -Iharness -c $< -o $@

$(BUILD_DIR)/recbench: $(HARNESS_OBJECTS) $(BUILD_DIR)/manifest.o $(CASE_OBJECTS) \
    $(BUILD_DIR)/link.flags
	$(CC) $(LDFLAGS) $(filter %.o,$^) $(CASE_LIBS) $(HARNESS_LIBS) -Wl,-z,now -o $@
	echo "Built $@: $(words $(STRATEGY_NAMES)) implementations under $(PRESENT_BUILDS)" >&2

-include $(HARNESS_OBJECTS:.o=.d)
