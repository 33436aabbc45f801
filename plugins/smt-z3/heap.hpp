// Tunes malloc for a process that makes one Z3 context after another.
#pragma once

namespace b17::smt_z3 {

// Every context fills two tables of 8 MiB, and page faults on them would cost ten times what an
// easy goal does. This keeps freed memory for the next context, and asks for it in huge pages.
void prepare_heap();

}  // namespace b17::smt_z3
