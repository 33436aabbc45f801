#include "b17/support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <system_error>

#include "b17/support/descriptor.hpp"
#include "b17/support/errors.hpp"
#include "b17/support/termination.hpp"

namespace b17 {
namespace fs = std::filesystem;
namespace {

// The file that a chain of links ends in, which need not exist yet.
fs::path behind_links(const std::string& path) {
  constexpr int kMaxLinks = 40;
  fs::path at = path;
  for (int links = 0; links < kMaxLinks; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(at, not_a_link);
    if (not_a_link) return at;
    at = at.parent_path() / next;
  }
  errno = ELOOP;
  fail_with_errno("write", path);
}

// A new file beside the one that it will replace; it is removed unless it does.
class Draft {
 public:
  explicit Draft(const fs::path& folder) {
    static std::atomic<unsigned> drafts = 0;
    do {
      path_ = folder / fmt::format(".b17c-{}-{}.tmp", ::getpid(), drafts++);
      file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    } while (!file_ && errno == EEXIST);
  }
  ~Draft() {
    if (file_) ::unlink(path_.c_str());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  bool is_open() const { return static_cast<bool>(file_); }

  bool take_access_from(const struct stat& old) const {
    // Only root may give a file away; anyone else becomes its owner, as in an editor.
    [[maybe_unused]] const int given = ::fchown(file_.number(), old.st_uid, old.st_gid);
    return ::fchmod(file_.number(), old.st_mode & ALLPERMS) == 0;
  }

  bool write(std::string_view content) const { return write_fully(file_.number(), content); }
  bool flush_to_disk() const { return ::fdatasync(file_.number()) == 0; }

  bool replace(const fs::path& target) {
    if (::rename(path_.c_str(), target.c_str()) != 0) return false;
    file_.close();
    return true;
  }

 private:
  Uninterrupted uninterrupted_;
  fs::path path_;
  Descriptor file_;
};

// A device or a pipe, such as /dev/null, must be written to and not replaced.
void write_in_place(const std::string& path, std::string_view content) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file || !write_fully(file.number(), content)) fail_with_errno("write", path);
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  const std::size_t one_past = limit == std::numeric_limits<std::size_t>::max() ? limit : limit + 1;
  std::string bytes = read_up_to(open_to_read(path).number(), one_past, path);
  if (bytes.size() > limit) {
    throw UsageError(fmt::format("cannot read {}: it is over the limit of {} bytes", path, limit));
  }
  return bytes;
}

void write_atomically(const std::string& path, std::string_view content) {
  if (path == "/dev/stdout") return write_stdout(content);
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return write_in_place(path, content);
  if (exists && ::access(path.c_str(), W_OK) != 0) fail_with_errno("write", path);

  const fs::path target = behind_links(path);
  std::error_code reported_by_the_draft;
  fs::create_directories(target.parent_path(), reported_by_the_draft);
  Draft draft(target.parent_path());
  // Waiting for the disk is only worth it when there is an old content to lose.
  const bool done = draft.is_open() && (!exists || draft.take_access_from(old)) &&
                    draft.write(content) && (!exists || draft.flush_to_disk()) &&
                    draft.replace(target);
  if (!done) fail_with_errno("write", path);
}

void write_stdout(std::string_view text) {
  if (std::fflush(stdout) == 0 && write_fully(STDOUT_FILENO, text)) return;
  if (errno == EPIPE) throw OutputClosed();
  if (errno == EBADF) throw UsageError("cannot write standard output: it is closed");
  fail_with_errno("write", "standard output");
}

std::vector<std::string> stems_in(const std::string& folder, std::string_view extension) {
  std::vector<std::string> stems;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().extension() == extension) stems.push_back(entry.path().stem());
  }
  std::ranges::sort(stems);
  return stems;
}

TemporaryFolder::TemporaryFolder() {
  const fs::path parent = temporary_root();
  path_ = parent / "b17c-XXXXXX";
  if (::mkdtemp(path_.data()) == nullptr) {
    fail_with_errno("make a temporary folder (TMPDIR says where) in", parent.string());
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::operator/(std::string_view name) const {
  return fmt::format("{}/{}", path_, name);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view content) const {
  std::string file = *this / name;
  write_atomically(file, content);
  return file;
}

}  // namespace b17
