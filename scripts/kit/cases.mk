# Builds the workers of one FUNCTION under one BUILD. README.md says where it runs.
#
#   STRATEGY.c -> STRATEGY.o -> STRATEGY.case -> @all.worker -> @catalog
#
# A .case is an object that holds its own copy of all that it uses, with every symbol made local, so
# no case can run another's code.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
# Lets a pattern rule find its source by a function of the stem, written as $$(function $$*).
.SECONDEXPANSION:
$(VERBOSE).SILENT:

include kit/build-flags.mk
include kit/function-files.mk
include kit/commands.mk

# ---- What goes where

# A stack probe is a write that the compiler adds to touch each page of a frame. PROBES holds the
# flags for that. It is set only when the catalog's rule runs this file again, for cases with large
# frames, whose workers then go in PROBED.
PROBED = $(BUILD)/@probed/$(FUNCTION)
VARIANT = $(BUILD)$(if $(PROBES),/@probed)
HERE = $(VARIANT)/$(FUNCTION)

# Functions that compile a source with the same flags share its object. In an object's path, @/
# stands for ../, so that it stays inside this folder.
ifneq ($(SOURCE_PATHS),)
FLAGS_CHECKSUM := $(firstword $(shell echo $(call quoted,$(FUNCTION_FLAGS)) | cksum))
endif
SHARED = $(VARIANT)/@sources-$(FLAGS_CHECKSUM)
SOURCE_OBJECTS = $(patsubst %,$(SHARED)/%.o,$(subst ../,@/,$(SOURCE_PATHS)))

MACHINERY_OBJECTS = $(patsubst kit/%.c,$(BUILD)/@machinery/%.o,$(wildcard kit/*.c))
MACHINERY = $(BUILD)/@machinery/all.a
PRIVATE_COPIES = $(SOURCE_OBJECTS) $(ARCHIVES) $(MACHINERY)
OBJECTS = $(STRATEGIES:%=$(HERE)/%.o)
TRACED_OBJECTS = $(TRACED_STRATEGIES:%=$(HERE)/%.traced.o)
CASES = $(OBJECTS:.o=.case) $(TRACED_OBJECTS:.o=.case)
WORKERS = $(OBJECTS:.o=.worker)
WORKER_PARTS = $(HERE)/spec.case $(HERE)/@spec-size.o kit/worker.o

# ---- Settings. Each is kept in a file, so that what was built with other settings is rebuilt.

# $(call remember,FILE,TEXT) writes TEXT to FILE, unless that is what it already holds.
# The dot keeps an empty TEXT from looking like a file that is absent.
same_text = $(and $(findstring $1,$2),$(findstring $2,$1))
write_file = $(shell mkdir -p $(dir $1))$(file >$1,$2)
remember = $(if $(call same_text,$(strip $(file <$1)),$(strip $2 .)),,$(call write_file,$1,$(strip $2 .)))

$(call remember,$(BUILD)/@settings,$(COMPILER_PATH) $(COMPILER) $(CPPFLAGS) $(BUILD_FLAGS) $(WARNINGS))
$(call remember,$(HERE)/@settings,$(FUNCTION_FLAGS) $(PRIVATE_COPIES) $(LINK) $(LINK_LIBS) $(SPEC))
$(call remember,$(HERE)/@strategies,$(STRATEGY_FILES) $(TRACED_STRATEGIES))

# ---- Rules. One that writes $@.d lists its inputs there, for changed-inputs.sh.

.PHONY: all
all: $(BUILD)/@about $(if $(COMPILER_PATH),$(HERE)/@catalog $(HERE)/@digests)
	:

# Two lines for recbench: the flags, and the compiler's version if it is installed.
$(BUILD)/@about: $(BUILD)/@settings kit/cases.mk kit/commands.mk
	echo $@: $(COMPILER_PATH) >$@.d
	printf '%s\n' $(call quoted,$(BUILD_FLAGS)) >$@
	LC_ALL=C $(COMPILER) --version 2>/dev/null | head -n 1 >>$@

# Stands for all that a function's cases are made from, other than source files.
$(HERE)/@inputs: $(BUILD)/@about $(HERE)/@settings $(ARCHIVES) kit/worker.o
	echo $@: $(ARCHIVES) kit/worker.o >$@.d
ifneq ($(ARCHIVES),)
	if nm -u $(ARCHIVES) 2>/dev/null | grep -Eq '__(a|t|m|ub)san_|__gcov_|llvm_gcda_'; then \
	  echo $(call quoted,$(FUNCTION)/function.mk: a library in LIBS $(IS_INSTRUMENTED)) >&2; exit 1; fi
endif
	touch $@

$(MACHINERY_OBJECTS): $(BUILD)/@machinery/%.o: kit/%.c $(BUILD)/@about
	mkdir -p $(@D)
	$(COMPILE) $(WARNINGS) -fno-lto -c $< -o $@

$(MACHINERY): $(MACHINERY_OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(SOURCE_OBJECTS): $(SHARED)/%.o: IMPLS/$$(subst @/,../,$$*) $(BUILD)/@about
	mkdir -p $(@D)
	$(COMPILE_SOURCE) -c $(REAL_SOURCE) -o $@

# Optimised in every build, since the reference and `prepare` are not what is measured.
$(HERE)/spec.o: $(SPEC) $(HERE)/@inputs
	$(COMPILE_CASE) -O2 -DIMPL_STRATEGY='""' -c $(REAL_SOURCE) -o $@

$(TRACED_OBJECTS): $(HERE)/%.traced.o: $$(call file_of_strategy,$$*) $(HERE)/@inputs
	$(COMPILE_CASE) -w -DIMPL_STRATEGY='"$*"' -DIMPL_TRACED=1 -c $(REAL_SOURCE) -o $@

$(OBJECTS): $(HERE)/%.o: $$(call file_of_strategy,$$*) $(HERE)/@inputs
	$(COMPILE_CASE) -DIMPL_STRATEGY='"$*"' -c $(REAL_SOURCE) -o $@
	cat $< >$(HERE)/$*.source

# objcopy cannot make g++'s "unique" symbols local, so those of a prebuilt library become weak first.
$(CASES) $(HERE)/spec.case: $(HERE)/%.case: $(HERE)/%.o $(PRIVATE_COPIES)
	$(LINK_PARTLY) $(filter %.o,$^) $(filter %.a,$^) -o $@
ifneq ($(ARCHIVES),)
	objcopy $$(nm $@ | sed -n 's/.* u /--weaken-symbol=/p') $@
endif
	objcopy --wildcard --localize-symbol='*' $@

$(HERE)/@spec-size.o: $(HERE)/spec.case
	kit/thread-local-size.sh $< | $(AS) --noexecstack -o $@

# Workers are linked under another name first, since a command may be running the old one.
$(WORKERS): $(HERE)/%.worker: $(HERE)/%.case $(WORKER_PARTS)
	$(LINK) $^ $(LINK_LIBS) -o $@.new && mv $@.new $@

$(HERE)/@all.worker: $(CASES) $(WORKER_PARTS) $(HERE)/@strategies
	$(LINK) $(CASES) $(WORKER_PARTS) $(LINK_LIBS) -o $@.new && mv $@.new $@

# The catalog's rule asks for this goal, and sets PROCESS_WIDE_CASES. Each of those gets a worker of
# its own. Linking is slow, so the other cases share one, which has a hard link for each of them.
PLAIN_CASES = $(filter-out $(PROCESS_WIDE_CASES),$(OBJECTS:.o=.case))
.PHONY: separate-workers
separate-workers: $(filter-out $(PLAIN_CASES:.case=.worker),$(WORKERS))
ifneq ($(PLAIN_CASES),)
	$(LINK) $(PLAIN_CASES) $(WORKER_PARTS) $(LINK_LIBS) -o $(HERE)/@plain.new
	for worker in $(PLAIN_CASES:.case=.worker); do \
	  ln -f $(HERE)/@plain.new $$worker 2>/dev/null || cp $(HERE)/@plain.new $$worker || exit; done
	rm $(HERE)/@plain.new
endif

# Whatever changes a source file relinks the worker, but an edit to function.mk need not.
UNCOMPILED_INPUTS = $(wildcard $(FOLDER)/function.mk) $(ARCHIVES)
$(HERE)/@digests: $(HERE)/@all.worker $(UNCOMPILED_INPUTS) kit/digest-sources.sh
	echo $@: $(UNCOMPILED_INPUTS) >$@.d
	kit/digest-sources.sh $(BUILD) $(FUNCTION) '$(STRATEGIES)' '$(SOURCE_OBJECTS)' '$(UNCOMPILED_INPUTS)' >$@

# One worker serves every case of the function, with two exceptions.
# - Thread-local data and constructors act on the whole process. If any case has them, the cases get
#   separate workers, so that each has only what it would have in the user's program.
# - A frame that is reserved and never written leaves no mark on the stack. A case that may have a
#   large one gets a second worker, in which the compiler touches every page of every frame.
# Then the shared worker describes its cases, and that is the catalog.
$(HERE)/@catalog: $(HERE)/@all.worker
	rm -f $(WORKERS) $(PROBED)/*.worker
ifneq ($(strip $(CASES)),)
	found=$$(kit/process-wide-cases.sh $(CASES)); \
	  [ -z "$$found" ] || $(MAKE) -f kit/cases.mk PROCESS_WIDE_CASES="$$found" separate-workers
endif
	probed=$$(kit/large-frames.sh $(HERE) '$(STRATEGIES)' $(SOURCE_OBJECTS) | sed 's,.*,$(PROBED)/&.worker,'); \
	  [ -z "$$probed" ] || $(MAKE) -f kit/cases.mk PROBES='-fstack-clash-protection -w' $$probed
	$< $@.new >/dev/null
	printf 'prebuilt\0%s\0' $(call quoted,$(PREBUILT)) | cat - $@.new >$@.whole
	mv $@.whole $@
