# Finds the files of the function named in FUNCTION, and reads its function.mk if it has one.

FOLDER := IMPLS/$(FUNCTION)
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

# ---- The paths in function.mk start from its own folder.

in_folder = $(if $(filter /%,$1),$1,$(FOLDER)/$1)
# Expands a wildcard, and gives each path from that folder again.
existing = $(if $(and $(BASE),$(filter /%,$1)),$(error $(FUNCTION)/function.mk: BASE= needs a relative path for $1))\
  $(patsubst $(FOLDER)/%,%,$(or $(wildcard $(in_folder)),$(error $(FUNCTION)/function.mk names $1, which does not exist)))
# One spelling for each path, from IMPLS, so that two functions can be seen to name the same one.
from_impls = $(if $(strip $1),$(shell cd -P $(FOLDER) && realpath -ms --relative-to="$$IMPLS_PATH" $1))

SOURCE_PATHS := $(sort $(call from_impls,$(foreach source,$(SOURCES),$(call existing,$(source)))))
FUNCTION_FLAGS := $(addprefix -I"$$IMPLS_PATH"/,$(call from_impls,$(INCLUDES))) $(FLAGS)

# ---- Libraries. A static one goes into each case, like SOURCES. The others are linked at the end.

LIBS := $(subst -L ,-L,$(strip $(LIBS)))
LIBRARY_FOLDERS := $(call from_impls,$(patsubst -L%,%,$(filter -L%,$(LIBS))))
static_library = $(firstword $(wildcard $(LIBRARY_FOLDERS:%=IMPLS/%/lib$(1:-l%=%).a)))
archive_for = $(if $(filter -l%,$1),$(static_library),\
  $(if $(filter %.a %.o,$1),IMPLS/$(call from_impls,$(call existing,$1))))
ARCHIVES := $(strip $(foreach library,$(LIBS),$(call archive_for,$(library))))

SHARED_FILES := $(filter-out -% %.a %.o,$(LIBS))
SHARED_PATHS := $(call from_impls,$(foreach library,$(SHARED_FILES),$(call existing,$(library))))
SHARED_LIBS := $(SHARED_PATHS:%="$$IMPLS_PATH"/%) \
  $(foreach folder,$(LIBRARY_FOLDERS) $(dir $(SHARED_PATHS)),\
    -L"$$IMPLS_PATH"/$(folder) -Xlinker -rpath="$$IMPLS_PATH"/$(folder)) \
  $(foreach library,$(filter-out -L%,$(filter -%,$(LIBS))),$(if $(strip $(call archive_for,$(library))),,$(library)))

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
file_of = $(filter $(FOLDER)/$1.c $(FOLDER)/$1.cc $(FOLDER)/$1.cpp,$(STRATEGY_FILES))

STRAY_FILES := $(filter-out $(SPEC) $(STRATEGY_FILES) $(SOURCE_PATHS:%=IMPLS/%),$(OWN_FILES))
ifneq ($(STRAY_FILES),)
$(error $(firstword $(STRAY_FILES:IMPLS/%=%)) has no IMPLEMENTATION(...): add one, or list the file under SOURCES in $(FUNCTION)/function.mk)
endif
ifneq ($(words $(STRATEGIES)),$(words $(sort $(STRATEGIES))))
$(error $(FUNCTION) has a C and a C++ strategy of the same name: rename one)
endif
