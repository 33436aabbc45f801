// Files. A failure is a UsageError that names the path and the cause.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace b17 {

// Refuses a file that is longer than `limit`.
std::string read_file(const std::string& path, std::size_t limit = std::size_t{256} << 20U);
// Readers see the old content or the new, never a part. Keeps the file's mode, writes through a
// symbolic link, and makes missing folders.
void write_atomically(const std::string& path, std::string_view content);
// The names, less that extension, of a folder's files that have it, sorted.
std::vector<std::string> stems_in(const std::string& folder, std::string_view extension);
// A UsageError if standard output is closed or full.
void write_stdout(std::string_view text);

// A new private folder, removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const;
  // Writes a file inside it, and gives its path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::string path_;
};

}  // namespace b17
