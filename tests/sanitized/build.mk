# Builds $(BUILD_DIR)/recbench under ASan and UBSan. Run by `make test-sanitized`, with BUILD_DIR
# directly inside the ordinary build's folder.
#
# This recbench borrows the ordinary build's workers. A worker has its own malloc, fault handlers
# and stacks, which ASan would replace, and instrumented frames would change what the tests measure.

SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all
EXTRA_SOURCES = tests/sanitized/options.c

include harness/build.mk

override CFLAGS = -O1 -g $(SANITIZERS)
override LDFLAGS += $(SANITIZERS)
# With gcc's two shared libraries, UBSan ignores its log_path. clang links them statically anyway.
ifeq ($(findstring clang,$(COMPILER_VERSION)),)
override LDFLAGS += -static-libasan -static-libubsan
endif
override CPPFLAGS += -DREPORT_PREFIX='"$(abspath $(BUILD_DIR))/reports/report"'

.DEFAULT_GOAL = sanitized
.PHONY: sanitized
sanitized: $(BUILD_DIR)/recbench
	ln -sf ../cases ../kit ../recbench-report ../recbench-plot $(BUILD_DIR)/
