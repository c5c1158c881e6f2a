# Finds the files of the function named in FUNCTION, and reads its function.mk if it has one.

FOLDER := IMPLS/$(FUNCTION)

# $(call quoted,TEXT) is TEXT as one word for the shell.
quoted = '$(subst ','\'',$1)'

SOURCES :=
INCLUDES :=
FLAGS :=
LIBS :=
ifneq ($(wildcard $(FOLDER)/function.mk),)
ifneq ($(shell grep -E '^(C|CPP|CXX|LD)(FLAGS|LIBS)' $(FOLDER)/function.mk),)
$(error $(FUNCTION)/function.mk may set only SOURCES, INCLUDES, FLAGS and LIBS)
endif
include $(FOLDER)/function.mk
endif
ifneq ($(filter $(INSTRUMENTING_FLAGS),$(FLAGS) $(LIBS)),)
$(error $(FUNCTION)/function.mk: the function $(IS_INSTRUMENTED))
endif

# ---- The paths in function.mk start from its own folder. In each function here, $1 is a path.

is_absolute = $(filter /%,$1)
matches = $(wildcard $(if $(call is_absolute,$1),$1,$(FOLDER)/$1))
require_match = $(if $(call matches,$1),,$(error $(FUNCTION)/function.mk names $1, which does not exist))
# BASE= builds another revision in another folder, where an absolute path would find today's files.
require_relative = $(if $(call is_absolute,$1),$(error $(FUNCTION)/function.mk: BASE= needs a relative path for $1))
check_path = $(if $(BASE),$(call require_relative,$1))$(call require_match,$1)

# These two take a list. The first expands wildcards. The second gives each path one spelling, from
# IMPLS, so that two functions can be seen to name the same file.
expanded = $(foreach path,$1,$(call check_path,$(path))$(patsubst $(FOLDER)/%,%,$(call matches,$(path))))
from_impls = $(if $(strip $1),$(shell cd -P $(FOLDER) && realpath -ms --relative-to="$$IMPLS_PATH" $1))

SOURCE_PATHS := $(sort $(call from_impls,$(call expanded,$(SOURCES))))
FUNCTION_FLAGS := $(addprefix -I"$$IMPLS_PATH"/,$(call from_impls,$(INCLUDES))) $(FLAGS)

# ---- Libraries. A static one goes into each case, like SOURCES. The others are linked at the end.

LIBS := $(subst -L ,-L,$(strip $(LIBS)))
LIBRARY_FOLDERS := $(call from_impls,$(patsubst -L%,%,$(filter -L%,$(LIBS))))

# $(call static_library,-lname) is libname.a, if one of those folders has it.
static_library = $(firstword $(wildcard $(LIBRARY_FOLDERS:%=IMPLS/%/lib$(1:-l%=%).a)))
# $(call archive_for,WORD) is the static library or object that a word of LIBS names, if any.
archive_by_name = $(if $(filter -l%,$1),$(call static_library,$1))
archive_by_path = $(addprefix IMPLS/,$(call from_impls,$(call expanded,$(filter %.a %.o,$1))))
archive_for = $(or $(call archive_by_name,$1),$(call archive_by_path,$1))
ARCHIVES := $(strip $(foreach word,$(LIBS),$(call archive_for,$(word))))

SHARED_PATHS := $(call from_impls,$(call expanded,$(filter-out -% %.a %.o,$(LIBS))))
SEARCH_FLAGS := $(foreach folder,$(LIBRARY_FOLDERS) $(dir $(SHARED_PATHS)),\
  -L"$$IMPLS_PATH"/$(folder) -Xlinker -rpath="$$IMPLS_PATH"/$(folder))
LINKER_OPTIONS := $(filter-out -L%,$(filter -%,$(LIBS)))
OTHER_OPTIONS := $(foreach word,$(LINKER_OPTIONS),$(if $(call archive_by_name,$(word)),,$(word)))
SHARED_LIBS := $(SHARED_PATHS:%="$$IMPLS_PATH"/%) $(SEARCH_FLAGS) $(OTHER_OPTIONS)

# Code that no build's flags reach, apart from the system's own libraries.
PREBUILT := $(filter-out -lm -lgmp -lc -ldl -lrt -lpthread -lstdc++,\
  $(filter -l%,$(LIBS)) $(notdir $(filter-out -%,$(LIBS))))

# ---- Every other source file in the folder is the spec or a strategy.

OWN_FILES := $(wildcard $(FOLDER)/*.c $(FOLDER)/*.cc $(FOLDER)/*.cpp)
SPEC := $(firstword $(filter $(FOLDER)/spec.%,$(OWN_FILES)))
STRATEGY_FILES := $(sort $(shell grep -l '^[[:space:]]*IMPLEMENTATION\>' $(OWN_FILES)))
STRATEGIES := $(basename $(notdir $(STRATEGY_FILES)))
TRACED_STRATEGIES := $(basename $(notdir $(shell grep -l TRACE $(STRATEGY_FILES) /dev/null)))
HAS_CXX := $(filter %.cc %.cpp,$(OWN_FILES) $(SOURCE_PATHS))
file_of_strategy = $(filter $(FOLDER)/$1.c $(FOLDER)/$1.cc $(FOLDER)/$1.cpp,$(STRATEGY_FILES))

STRAY_FILES := $(filter-out $(SPEC) $(STRATEGY_FILES) $(SOURCE_PATHS:%=IMPLS/%),$(OWN_FILES))
ifneq ($(STRAY_FILES),)
$(error $(firstword $(STRAY_FILES:IMPLS/%=%)) has no IMPLEMENTATION(...): add one, or list the file under SOURCES in $(FUNCTION)/function.mk)
endif
ifneq ($(words $(STRATEGIES)),$(words $(sort $(STRATEGIES))))
$(error $(FUNCTION) has a C and a C++ strategy of the same name: rename one)
endif
