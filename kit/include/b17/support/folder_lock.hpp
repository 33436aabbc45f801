// Keeps two processes from each reading, changing and writing one file at the same time.
#pragma once

#include <string>

#include "b17/support/descriptor.hpp"

namespace b17 {

// Waits for, and then holds, a lock on the folder that `file` really lies in. The file itself
// can't be locked, since writing replaces it. On a file system without locks it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::string& file);

 private:
  Descriptor folder_;
};

}  // namespace b17
