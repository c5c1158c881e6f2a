#include "program/tracer/stack_placement.h"

#include "base/arch.h"
#include "program/tracer/own_stacks.h"
#include "program/tracer/registers.h"

#include <sys/mman.h>

/* At least this much is left empty between one stack and the next. */
#define GAP_BYTES (UINT64_C(64) << 20)

/* Stacks are placed this fraction of the address space below the main one. On x86-64 that is 1 TiB,
 * which is below the addresses that the kernel hands out, and among those that ThreadSanitizer lets
 * a program use. */
enum { ADDRESS_SPACE_DIVISOR = 128 };

bool looks_like_a_stack(struct mmap_request request) {
    bool chooses_address = request.address != 0 || (request.flags & MAP_FIXED);
    if (chooses_address || request.length > LARGEST_STACK_BYTES)
        return false;
    if (request.flags & MAP_STACK)
        return true;
    /* musl does not say MAP_STACK. It maps a stack with no access, and then opens up all but the
     * guard. Other mappings are made like that too, but it does them no harm to be placed. */
    return request.protection == PROT_NONE && request.flags == (MAP_PRIVATE | MAP_ANONYMOUS);
}

uintptr_t first_placement_ceiling(uintptr_t main_stack_origin) {
    return main_stack_origin - main_stack_origin / ADDRESS_SPACE_DIVISOR;
}

bool place_stack(pid_t thread, size_t length, uintptr_t *ceiling) {
    struct user_regs_struct registers;
    if (!get_registers(thread, &registers))
        return false;
    uintptr_t address = *ceiling - GAP_BYTES - length;
    address -= address % GAP_BYTES;
    *ceiling = address;
    FIRST_ARGUMENT_IN_REGISTERS(registers) = address;
    return set_registers(thread, &registers);
}

void restore_mmap_argument(pid_t thread) {
    if (RESULT_REPLACES_FIRST_ARGUMENT)
        return;
    struct user_regs_struct registers;
    if (!get_registers(thread, &registers))
        return;
    /* Only a call whose address was 0 is ever changed. */
    FIRST_ARGUMENT_IN_REGISTERS(registers) = 0;
    set_registers(thread, &registers);
}
