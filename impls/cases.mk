# Compiles every FUNCTION/STRATEGY.c under every build, into $(CASE_OBJECTS).

BUILDS = gcc-O0 gcc-O2 gcc-O2-notco clang-O0 clang-O2
WARNINGS = -Wall -Wextra
# Aligned, because placement alone moves times by 10%. DWARF 4, because Valgrind 3.19 stops at 5.
COMMON_FLAGS = -falign-functions=64 -gdwarf-4 $(CPPFLAGS)

comma := ,
same = $(and $(findstring $1,$2),$(findstring $2,$1))
# Writes $2 to the file $1 only when it differs, so that a change of flags dates what used them.
remember = $(if $(call same,$(strip $2),$(strip $(file <$1))),,$(shell mkdir -p $(dir $1))$(file >$1,$2))

# A build's name is COMPILER[-VERSION]-OLEVEL[-notco], unless FLAGS_name or CC_name says otherwise.

name_parts = $(subst -, ,$1)
version_part = $(filter $(addsuffix %,1 2 3 4 5 6 7 8 9),$(word 2,$(name_parts)))
other_parts = $(filter-out $(version_part),$(wordlist 2,99,$(name_parts)))
named_flags = $(if $(filter-out O% notco,$(other_parts))$(if $(filter O%,$(other_parts)),,no-level),\
  $(error the build '$1' is not of the form gcc-O2, clang-19-O3 or gcc-O2-notco: give its flags as FLAGS_$1="..."),\
  $(patsubst -notco,-fno-optimize-sibling-calls,$(addprefix -,$(other_parts))))
compiler_of = $(or $(CC_$1),$(firstword $(name_parts))$(addprefix -,$(version_part)))
flags_of = $(strip $(or $(FLAGS_$1),$(named_flags)))
version_of = $(shell LC_ALL=C $1 --version 2>/dev/null | head -n 1)

ifeq ($(origin CC),default)
CC := $(if $(call version_of,gcc),gcc,clang)
endif
# The pseudo-build of each spec.c.
CC_spec = $(CC)
FLAGS_spec = -O2

WANTED_BUILDS := $(subst $(comma), ,$(BUILDS))
$(foreach b,$(WANTED_BUILDS) spec,$(eval VERSION_$b := $$(call version_of,$(call compiler_of,$b))))
PRESENT_BUILDS := $(strip $(foreach b,$(WANTED_BUILDS),$(if $(VERSION_$b),$b)))
ABSENT_BUILDS := $(filter-out $(PRESENT_BUILDS),$(WANTED_BUILDS))
$(if $(PRESENT_BUILDS),,$(error no compiler is installed for any of: $(WANTED_BUILDS)))

# An outside folder is reached through a link, since make cannot work with spaces in a path.

ifdef IMPLS_PATH
OBJECTS := $(BUILD_DIR)/outside-$(shell printf %s "$$IMPLS_PATH" | cksum | cut -d ' ' -f 1)
ROOT := $(OBJECTS)/source
$(shell mkdir -p $(OBJECTS) && ln -sfn "$$IMPLS_PATH" $(ROOT))
else
OBJECTS := $(BUILD_DIR)/cases
ROOT := impls
endif

FUNCTIONS := $(patsubst $(ROOT)/%/spec.c,%,$(wildcard $(ROOT)/*/spec.c))
REGISTERING := $(shell grep -ls '^[[:space:]]*IMPLEMENTATION\>' $(ROOT)/*/*.c)
ODD_NAME := $(shell cd $(ROOT) && grep -ls IMPLEMENTATION -- */*.c | LC_ALL=C grep -m 1 '[^A-Za-z0-9_./-]')
$(if $(ODD_NAME),$(error $(ODD_NAME): name functions and strategies with letters, digits, - and _))
$(foreach d,$(sort $(dir $(REGISTERING))),$(if $(wildcard $dspec.c),,\
  $(error $(d:$(ROOT)/%=%) has strategies but no spec.c)))
$(if $(FUNCTIONS),,$(error $(or $(IMPLS_PATH),$(ROOT)) has no FUNCTION/spec.c: see docs/own-code.md))

# A function.mk may set SOURCES, INCLUDES, FLAGS and LIBS, with paths from its own folder.

from_folder = $(if $(filter /%,$2),$2,$(ROOT)/$1/$2)
existing = $(or $(wildcard $(from_folder)),$(error $1/function.mk names $2, which does not exist))\
  $(if $(and $(BASE),$(filter /%,$2)),$(error $1/function.mk: BASE= needs a relative path for $2))
# A static library goes into each case, like SOURCES. Anything else is linked once, at the end.
archive_for = $(firstword $(wildcard $(foreach d,$($1.library_folders),$d/lib$(2:-l%=%).a)))
shared_for = $(if $(filter -l%,$2),$(if $(archive_for),,$2),$(filter-out -L% %.a %.o,$2))

define read_function
$(if $(shell grep -Es '^(C|CPP|LD)(FLAGS|LIBS)' $(ROOT)/$1/function.mk),\
  $(error $1/function.mk may set only SOURCES, INCLUDES, FLAGS and LIBS))
$(foreach variable,SOURCES INCLUDES FLAGS LIBS,$(eval $(variable) :=))
include $(wildcard $(ROOT)/$1/function.mk)
$1.sources := $$(foreach s,$$(SOURCES),$$(call existing,$1,$$s))
$1.flags := $$(foreach i,$$(INCLUDES),-I$$(call from_folder,$1,$$i)) $$(FLAGS)
$1.library_folders := $$(foreach l,$$(filter -L%,$$(LIBS)),$$(call from_folder,$1,$$(l:-L%=%)))
$1.archives := $$(foreach l,$$(LIBS),$$(if $$(filter %.a %.o,$$l),$$(call existing,$1,$$l),\
  $$(if $$(filter -l%,$$l),$$(call archive_for,$1,$$l))))
CASE_LIBS := $$(CASE_LIBS) $$(foreach d,$$($1.library_folders),-L$$d -Xlinker -rpath="$$(realpath $$d)")\
  $$(foreach l,$$(LIBS),$$(call shared_for,$1,$$l))
$1.strategies := $(basename $(notdir $(filter $(ROOT)/$1/%,$(REGISTERING))))
$1.traced := $(basename $(notdir $(shell grep -l TRACE $(ROOT)/$1/*.c)))
$$(foreach s,$$(filter-out $$($1.sources) $(REGISTERING) %/spec.c,$(wildcard $(ROOT)/$1/*.c)),\
  $$(error $1/$$(notdir $$s) has no IMPLEMENTATION(...): add one, or list the file under SOURCES in $1/function.mk))
endef
CASE_LIBS :=
$(foreach f,$(FUNCTIONS),$(eval $(call read_function,$f)))

$(if $(filter -flto%,$(foreach b,$(PRESENT_BUILDS),$(call flags_of,$b)) $(foreach f,$(FUNCTIONS),$($f.flags))),\
  $(error -flto is not supported: each case is linked apart, as machine code))

MACHINERY := $(filter-out impls/impl.c,$(wildcard impls/*.c))
compile = $(call compiler_of,$1) $(COMMON_FLAGS) $(call flags_of,$1) -MMD -MP
extra_object = $(OBJECTS)/$2/$1/extra/$(subst /,_,$(3:$(ROOT)/%=%)).o

# $1 build
define build_rules
$(call remember,$(OBJECTS)/$1/flags,$(VERSION_$1) $(compile) $(WARNINGS))
$(OBJECTS)/$1/%.machinery.o: impls/%.c $(OBJECTS)/$1/flags
	$(compile) $(WARNINGS) -c $$< -o $$@
$(OBJECTS)/$1/machinery.a: $(MACHINERY:impls/%.c=$(OBJECTS)/$1/%.machinery.o)
	rm -f $$@ && $(AR) rcs $$@ $$^
endef

# $1 function, $2 build, $3 source
define extra_source_rule
$(extra_object): $3 $(OBJECTS)/$2/$1/flags
	mkdir -p $$(@D) && $(call compile,$2) $$($1.flags) -c $$< -o $$@
endef

# $1 function, $2 build, $3 suffix, $4 more flags. Each file is linked with its own copy of all
# that it uses, and every symbol is then made local: no case can ever run another's code.
define case_rule
$(OBJECTS)/$2/$1/%.$3: $(ROOT)/$1/%.c $(OBJECTS)/$2/$1/flags \
    $(foreach s,$($1.sources),$(call extra_object,$1,$2,$s)) $($1.archives) $(OBJECTS)/$2/machinery.a
	$(call compile,$2) $(WARNINGS) $$($1.flags) -Iimpls $4 -MT $$@ -MF $$@.d -DIMPL_FUNCTION='"$1"' \
	  -DIMPL_STRATEGY='"$$*"' -DIMPL_BUILD='"$2"' -c $$< -o $$@.part
	$(LD) -r --force-group-allocation $$@.part $$(filter %.o,$$^) $$(filter %.a,$$^) -o $$@.whole
	$(OBJCOPY) --wildcard --localize-symbol='*' $$@.whole $$@ && rm $$@.part $$@.whole
endef

OBJCOPY = objcopy
$(foreach b,$(PRESENT_BUILDS) spec,$(eval $(call build_rules,$b))$(foreach f,$(FUNCTIONS),\
  $(call remember,$(OBJECTS)/$b/$f/flags,$(VERSION_$b) $(call compile,$b) $($f.flags) $($f.sources) $($f.archives))\
  $(foreach s,$($f.sources),$(eval $(call extra_source_rule,$f,$b,$s)))\
  $(eval $(call case_rule,$f,$b,o))$(eval $(call case_rule,$f,$b,traced.o,-DIMPL_TRACED=1))))

CASE_OBJECTS := $(foreach f,$(FUNCTIONS),$(OBJECTS)/spec/$f/spec.o $(foreach b,$(PRESENT_BUILDS),\
  $($f.strategies:%=$(OBJECTS)/$b/$f/%.o)\
  $(patsubst %,$(OBJECTS)/$b/$f/%.traced.o,$(filter $($f.strategies),$($f.traced)))))

-include $(wildcard $(OBJECTS)/*/*.d $(OBJECTS)/*/*/*.d $(OBJECTS)/*/*/extra/*.d)
