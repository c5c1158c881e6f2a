# Sets COMPILER and BUILD_FLAGS for the build named in BUILD.
#
# A name is COMPILER[-VERSION]-OLEVEL[-notco][-lto], unless FLAGS_name or CC_name says otherwise.

WARNINGS = -Wall -Wextra

NAME_PARTS := $(subst -, ,$(BUILD))
NAMED_VERSION := $(filter 1% 2% 3% 4% 5% 6% 7% 8% 9%,$(word 2,$(NAME_PARTS)))
NAMED_OPTIONS := $(filter-out $(NAMED_VERSION),$(wordlist 2,99,$(NAME_PARTS)))
NAMED_LEVEL := $(filter O%,$(NAMED_OPTIONS))

IS_INSTRUMENTED = is built for a sanitizer or for coverage, which changes every frame and brings its \
  own malloc. Leave that out to measure the code, or measure the instrumented binary as a program: \
  recbench threshold -- ./program {n}

ifdef FLAGS_$(BUILD)
BUILD_FLAGS := $(strip $(FLAGS_$(BUILD)))
else ifneq ($(filter %san sanitize% cov gcov coverage,$(NAMED_OPTIONS)),)
$(error the build '$(BUILD)' $(IS_INSTRUMENTED))
else ifneq ($(filter-out O% notco lto flto,$(NAMED_OPTIONS))$(if $(NAMED_LEVEL),,no-level),)
$(error the build '$(BUILD)' is not of the form gcc-O2, clang-19-O3, gcc-O2-notco or gcc-O2-lto. \
  For other flags, set FLAGS in function.mk, or give make FLAGS_$(BUILD)="...")
else
BUILD_FLAGS := $(strip $(addprefix -,$(NAMED_LEVEL)) \
  $(if $(filter notco,$(NAMED_OPTIONS)),-fno-optimize-sibling-calls) \
  $(if $(filter lto flto,$(NAMED_OPTIONS)),-flto))
endif

COMPILER := $(or $(CC_$(BUILD)),$(firstword $(NAME_PARTS))$(addprefix -,$(NAMED_VERSION)))
# Empty if it is not installed.
COMPILER_PATH := $(shell command -v $(firstword $(COMPILER)) || true)
IS_CLANG = $(findstring clang,$(file <$(BUILD)/@about))

INSTRUMENTING_FLAGS = -fsanitize=% -fsanitize-coverage=% --coverage -coverage -fprofile-arcs \
  -ftest-coverage -fprofile-generate% -fprofile-instr-generate% -pg
ifneq ($(filter $(INSTRUMENTING_FLAGS),$(BUILD_FLAGS)),)
$(error the build '$(BUILD)' $(IS_INSTRUMENTED))
endif
