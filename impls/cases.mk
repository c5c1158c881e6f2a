# Builds the workers of one FUNCTION under one BUILD. scripts/kit/build-cases.sh runs it in a folder
# where IMPLS/ leads to the functions, and kit/ to impl.h, the machinery and the worker's own code.
#
#   STRATEGY.c -> STRATEGY.o -> STRATEGY.case -> @all.worker -> @catalog
#
# A .case is an object that holds its own copy of all that it uses, with every symbol made local, so
# no case can run another's code. Names that start with @ cannot clash with a user's.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDEXPANSION:
$(VERBOSE).SILENT:

include kit/build-flags.mk
include kit/function-files.mk

# ---- What goes where

# PROBES is set for a second copy of the cases whose frames are large: see the catalog's rule.
VARIANT = $(BUILD)$(if $(PROBES),/@probed)
HERE = $(VARIANT)/$(FUNCTION)
# Functions that compile a source with the same flags share its object.
SHARED := $(VARIANT)/@sources-$(if $(SOURCE_PATHS),$(firstword $(shell echo $(call quoted,$(FUNCTION_FLAGS)) | cksum)))

SOURCE_OBJECTS = $(patsubst %,$(SHARED)/%.o,$(subst ../,@/,$(SOURCE_PATHS)))
MACHINERY_OBJECTS = $(patsubst kit/%.c,$(BUILD)/@machinery/%.o,$(wildcard kit/*.c))
MACHINERY = $(BUILD)/@machinery/all.a
PRIVATE_COPIES = $(SOURCE_OBJECTS) $(ARCHIVES) $(MACHINERY)
CASES = $(STRATEGIES:%=$(HERE)/%.case) $(TRACED_STRATEGIES:%=$(HERE)/%.traced.case)
WORKERS = $(STRATEGIES:%=$(HERE)/%.worker)
WORKER_PARTS = $(HERE)/spec.case $(HERE)/@spec-size.o kit/worker.o

# ---- Commands

# Aligned, because placement alone moves times by 10%. DWARF 4, because Valgrind 3.19 stops at 5.
COMPILE = $(COMPILER) -falign-functions=64 -gdwarf-4 $(CPPFLAGS) $(BUILD_FLAGS) -MD -MF $@.d
COMPILE_USERS = $(COMPILE) $(FUNCTION_FLAGS) $(PROBES) $(CXX_FLAGS) -fstack-usage
COMPILE_CASE = $(COMPILE_USERS) $(WARNINGS) -Ikit -DIMPL_FUNCTION='"$(FUNCTION)"'
CXX_FLAGS = $(if $(filter %.cc %.cpp,$<),$(if $(IS_CLANG),,-fno-gnu-unique))
# The compiler is given the real path, so that its messages show it.
SOURCE = "$$IMPLS_PATH"/$(<:IMPLS/%=%)

ifneq ($(filter -flto%,$(BUILD_FLAGS) $(FUNCTION_FLAGS)),)
# Without -fPIE, gcc expects a shared library, and inlines no global function.
LINK_PARTLY = $(COMPILER) $(if $(IS_CLANG),,-fPIE -flinker-output=nolto-rel) -falign-functions=64 \
  -gdwarf-4 $(BUILD_FLAGS) $(FUNCTION_FLAGS) $(PROBES) -r -nostdlib -Wl,-d,--force-group-allocation
else
LINK_PARTLY = $(LD) -r -d --force-group-allocation
endif
LINK = $(COMPILER) $(LDFLAGS) $(filter -no-pie -fopenmp%,$(BUILD_FLAGS) $(FUNCTION_FLAGS)) -fno-lto -Wl,-z,now
LINK_LIBS = $(SHARED_LIBS) $(if $(HAS_CXX),-lstdc++) -lgmp -lm -pthread

# Rewrites a file only if its text differs, so that what was built with other settings is rebuilt.
remember = $(if $(subst $(strip $2),,$(strip $(file <$1)))$(if $(wildcard $1),,new),\
  $(shell mkdir -p $(dir $1))$(file >$1,$(strip $2)))
$(call remember,$(BUILD)/@settings,$(COMPILER_PATH) $(COMPILER) $(CPPFLAGS) $(BUILD_FLAGS) $(WARNINGS) .)
$(call remember,$(HERE)/@settings,$(FUNCTION_FLAGS) $(PRIVATE_COPIES) $(LINK) $(LINK_LIBS) $(SPEC) .)
$(call remember,$(HERE)/@strategies,$(STRATEGY_FILES) $(TRACED_STRATEGIES) .)

# ---- Rules

.PHONY: all
all: $(BUILD)/@about $(if $(COMPILER_PATH),$(HERE)/@catalog)
	:

# Two lines for recbench: the flags, and the compiler's version if it is installed.
$(BUILD)/@about: $(BUILD)/@settings kit/cases.mk
	echo $@: $(COMPILER_PATH) >$@.d
	{ printf '%s\n' $(call quoted,$(BUILD_FLAGS)); LC_ALL=C $(COMPILER) --version 2>/dev/null | head -n 1; } >$@

# Stands for all that a function's cases are made from, other than source files.
$(HERE)/@inputs: $(BUILD)/@about $(HERE)/@settings $(ARCHIVES) kit/worker.o
	echo $@: $(ARCHIVES) kit/worker.o >$@.d
	$(if $(ARCHIVES),! nm -u $(ARCHIVES) 2>/dev/null | grep -Eq '__(a|t|m|ub)san_|__gcov_|llvm_gcda_' || \
	  { echo $(call quoted,$(FUNCTION)/function.mk: a library in LIBS $(IS_INSTRUMENTED)) >&2; exit 1; })
	touch $@

$(MACHINERY_OBJECTS): $(BUILD)/@machinery/%.o: kit/%.c $(BUILD)/@about
	mkdir -p $(@D)
	$(COMPILE) $(WARNINGS) -fno-lto -c $< -o $@

$(MACHINERY): $(MACHINERY_OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(SOURCE_OBJECTS): $(SHARED)/%.o: IMPLS/$$(subst @/,../,$$*) $(BUILD)/@about
	mkdir -p $(@D)
	$(COMPILE_USERS) -c $(SOURCE) -o $@

# Optimised in every build, since the reference and `prepare` are not what is measured.
$(HERE)/spec.o: $(SPEC) $(HERE)/@inputs
	$(COMPILE_CASE) -O2 -DIMPL_STRATEGY='""' -c $(SOURCE) -o $@

$(TRACED_STRATEGIES:%=$(HERE)/%.traced.o): $(HERE)/%.traced.o: $$(call file_of,$$*) $(HERE)/@inputs
	$(COMPILE_CASE) -w -DIMPL_STRATEGY='"$*"' -DIMPL_TRACED=1 -c $(SOURCE) -o $@

$(STRATEGIES:%=$(HERE)/%.o): $(HERE)/%.o: $$(call file_of,$$*) $(HERE)/@inputs
	$(COMPILE_CASE) -DIMPL_STRATEGY='"$*"' -c $(SOURCE) -o $@
	cat $< >$(HERE)/$*.source

# objcopy cannot make g++'s "unique" symbols local, so those of a prebuilt library become weak first.
$(CASES) $(HERE)/spec.case: $(HERE)/%.case: $(HERE)/%.o $(PRIVATE_COPIES)
	$(LINK_PARTLY) $(filter %.o,$^) $(filter %.a,$^) -o $@
	$(if $(ARCHIVES),objcopy $$(nm $@ | sed -n 's/.* u /--weaken-symbol=/p') $@)
	objcopy --wildcard --localize-symbol='*' $@

# platform/worker/thread_stack.c says what this is for.
$(HERE)/@spec-size.o: $(HERE)/spec.case
	size -A $< | awk '/^\.t(data|bss)/ { bytes += $$2 } END { \
	  print ".section .rodata; .balign 8; .globl spec_thread_local_bytes"; \
	  print "spec_thread_local_bytes: .quad " bytes + 0 }' | $(AS) --noexecstack -o $@

# Linked under another name first, since a command may be running the old one.
$(WORKERS): $(HERE)/%.worker: $(HERE)/%.case $(WORKER_PARTS)
	$(LINK) $^ $(LINK_LIBS) -o $@.new && mv $@.new $@

$(HERE)/@all.worker: $(CASES) $(WORKER_PARTS) $(HERE)/@strategies
	$(LINK) $(CASES) $(WORKER_PARTS) $(LINK_LIBS) -o $@.new && mv $@.new $@

# One worker serves every case of the function, with two exceptions.
# - Thread-local data and constructors act on the whole process. If any case has them, each case
#   gets a worker of its own, and so has only what it would have in the user's program.
# - A frame that is reserved and never written leaves no mark on the stack. A case that may have a
#   large one gets a second worker, in which the compiler touches every page of every frame.
$(HERE)/@catalog: $(HERE)/@all.worker
	rm -f $(WORKERS) $(BUILD)/@probed/$(FUNCTION)/*.worker
	if $(if $(CASES),size -A $(CASES),true) | grep -Eq '^\.(tdata|tbss|init_array|ctors)'; then \
	  $(MAKE) -f kit/cases.mk $(WORKERS); fi
	probed=$$(kit/large-frames.sh $(HERE) '$(STRATEGIES)' $(SOURCE_OBJECTS) | \
	  sed 's,.*,$(BUILD)/@probed/$(FUNCTION)/&.worker,'); \
	[ -z "$$probed" ] || $(MAKE) -f kit/cases.mk PROBES='-fstack-clash-protection -w' $$probed
	$< $@.new >/dev/null
	printf 'prebuilt\0%s\0' $(call quoted,$(PREBUILT)) | cat - $@.new >$@.whole && mv $@.whole $@
