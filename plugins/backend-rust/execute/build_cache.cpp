#include "execute/build_cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/log.hpp"
#include "b17/support/termination.hpp"

namespace b17::backend_rust {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBinariesKept = 256;
constexpr std::string_view kEntrySuffix = ".b17-rust-1";

// A relative XDG_CACHE_HOME or HOME would put the cache inside whichever project is open.
std::optional<fs::path> chosen_folder(const Settings& settings) {
  if (settings.cache) return fs::absolute(*settings.cache);
  const fs::path base = environment_variable("XDG_CACHE_HOME").value_or("");
  if (base.is_absolute()) return base / "b17c/rust";
  const fs::path home = environment_variable("HOME").value_or("");
  if (home.is_absolute()) return home / ".cache/b17c/rust";
  return std::nullopt;
}

// What is found there gets run, so nobody else may be able to put it there.
bool make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  if (fs::create_directories(folder, ignored)) {
    fs::permissions(folder, fs::perms::owner_all, ignored);
  }
  struct stat status{};
  return ::stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == ::geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

void forget_least_used(const fs::path& folder) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() != kEntrySuffix) continue;
    entries.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(entries, std::greater());
  for (std::size_t i = kBinariesKept; i < entries.size(); ++i) {
    fs::remove(entries[i].second, ignored);
  }
}

}  // namespace

Binary build_afresh(const Rustc& rustc, const std::string& source) {
  const auto folder = std::make_shared<const TemporaryFolder>();
  Binary binary{.path = *folder / "program", .folder = folder};
  rustc.compile(source, binary.path);
  return binary;
}

void install_binary(const std::string& from, const std::string& to) {
  const std::size_t thread = std::hash<std::thread::id>()(std::this_thread::get_id());
  const fs::path partial = fmt::format("{}.{}-{:x}.part", to, ::getpid(), thread);
  const Uninterrupted uninterrupted;
  std::error_code failure;
  if (partial.has_parent_path()) fs::create_directories(partial.parent_path(), failure);
  if (!failure) fs::copy_file(from, partial, failure);
  if (!failure) fs::rename(partial, to, failure);
  if (!failure) return;
  const std::string cause = failure.message();
  fs::remove(partial, failure);
  throw UsageError(fmt::format("can't write {}: {}", to, cause));
}

Binary build_cached(const Settings& settings, const Rustc& rustc, const std::string& source) {
  const std::optional<fs::path> folder = chosen_folder(settings);
  if (!folder || !make_private_folder(*folder)) {
    log_warning(
        fmt::format("Rust builds are not cached: set B17_RUST_CACHE to a folder that only "
                    "you can write to (tried {})",
                    folder.value_or("none").string()));
    return build_afresh(rustc, source);
  }

  const fs::path entry =
      *folder / (sha256(rustc.identity() + '\n' + source) + std::string(kEntrySuffix));
  std::error_code failure;
  if (fs::file_size(entry, failure) > 0 && !failure) {
    fs::last_write_time(entry, fs::file_time_type::clock::now(), failure);
    return {.path = entry.string()};
  }
  Binary binary = build_afresh(rustc, source);
  try {
    install_binary(binary.path, entry.string());
    forget_least_used(*folder);
  } catch (const UsageError& error) {
    log_warning(fmt::format("this Rust build is not cached: {}", error.what()));
  }
  return binary;
}

}  // namespace b17::backend_rust
