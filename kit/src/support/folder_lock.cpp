#include "b17/support/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace b17 {

FolderLock::FolderLock(const std::string& file) {
  std::error_code ignored;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
  folder_ = Descriptor(::open(real.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder_) TEMP_FAILURE_RETRY(::flock(folder_.number(), LOCK_EX));
}

}  // namespace b17
