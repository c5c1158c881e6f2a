# The command lines that cases.mk runs.

# Functions are aligned, because their placement alone moves times by 10%. The debug information is
# DWARF 4, because Valgrind 3.19 cannot read all of DWARF 5.
COMMON_FLAGS = -falign-functions=64 -gdwarf-4

# For the kit's own sources, for a function's SOURCES, and for its spec and strategies.
COMPILE = $(COMPILER) $(COMMON_FLAGS) $(CPPFLAGS) $(BUILD_FLAGS) -MD -MF $@.d
COMPILE_SOURCE = $(COMPILE) $(FUNCTION_FLAGS) $(PROBES) $(CXX_FLAGS) -fstack-usage
COMPILE_CASE = $(COMPILE_SOURCE) $(WARNINGS) -Ikit -DIMPL_FUNCTION='"$(FUNCTION)"'

# objcopy cannot make g++'s "unique" symbols local.
IS_CXX_FILE = $(filter %.cc %.cpp,$<)
CXX_FLAGS = $(if $(IS_CXX_FILE),$(if $(IS_CLANG),,-fno-gnu-unique))

# The file being compiled, by its real path, so that the compiler's messages show that.
REAL_SOURCE = "$$IMPLS_PATH"/$(<:IMPLS/%=%)

# Joins objects into one object. Under -flto, only the compiler can.
ifeq ($(filter -flto%,$(BUILD_FLAGS) $(FUNCTION_FLAGS)),)
LINK_PARTLY = $(LD) -r -d --force-group-allocation
else
# Without -fPIE, gcc expects a shared library, and inlines no global function.
GCC_LTO_FLAGS = $(if $(IS_CLANG),,-fPIE -flinker-output=nolto-rel)
LINK_PARTLY = $(COMPILER) $(GCC_LTO_FLAGS) $(COMMON_FLAGS) $(BUILD_FLAGS) $(FUNCTION_FLAGS) $(PROBES) \
  -r -nostdlib -Wl,-d,--force-group-allocation
endif

FLAGS_FOR_LINKING = $(filter -no-pie -fopenmp%,$(BUILD_FLAGS) $(FUNCTION_FLAGS))
LINK = $(COMPILER) $(LDFLAGS) $(FLAGS_FOR_LINKING) -fno-lto -Wl,-z,now
LINK_LIBS = $(SHARED_LIBS) $(if $(HAS_CXX),-lstdc++) -lgmp -lm -pthread
