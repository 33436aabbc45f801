// Starting a program on pipes.
#pragma once

#include "b17/support/descriptor.hpp"
#include "b17/support/process.hpp"

namespace b17 {

// This process's ends of a new child's pipes, all non-blocking.
struct Spawned {
  int pid = -1;
  Descriptor in;
  Descriptor out;
  Descriptor err;
  // Nothing is written to it. Linux kills the child and its group when it closes, so they can't
  // outlive this process, however that ends.
  Descriptor lifeline;
};

// With `own_group` the child leads a new process group. The caller must wait for it.
Spawned spawn(const ProcessRequest& request, bool own_group);

}  // namespace b17
