#include "cache/cache.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <system_error>
#include <utility>

#include "b17/support/digest.hpp"
#include "b17/support/log.hpp"

namespace b17::verifier {
namespace {

// The format's version is in the name, so toolchains of any age can share a folder.
constexpr std::string_view kCacheFile = "proofs-1.sqlite";
constexpr std::size_t kSealSize = 32;
constexpr std::chrono::milliseconds kSaveInterval{250};
constexpr int kBusyMilliseconds = 5000;

// A killed process can't harm the file even without syncing, and after a power cut the seals tell.
constexpr const char* kBeginBatch =
    "PRAGMA synchronous = OFF; BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID";

// Ties a value to its key: SQLite itself doesn't notice changed bytes.
std::string seal(const std::string& key, std::string_view value) {
  return key_digest(key + std::string(value));
}

void bind_bytes(sqlite3_stmt* statement, int position, const std::string& bytes) {
  sqlite3_bind_blob64(statement, position, bytes.data(), bytes.size(), SQLITE_STATIC);
}

}  // namespace

void ProofCache::Close::operator()(sqlite3* database) const { sqlite3_close_v2(database); }
void ProofCache::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

ProofCache::ProofCache(std::optional<std::string> folder) : folder_(std::move(folder)) {}

ProofCache::~ProofCache() {
  try {
    save();
  } catch (const std::exception& error) {
    log_warning(error.what());
  }
}

std::optional<ProofCache::Hit> ProofCache::find(const std::string& key) {
  if (!is_enabled()) return std::nullopt;
  if (const auto found = unsaved_.find(key); found != unsaved_.end()) {
    return Hit{found->second, !stored_keys_.contains(key)};
  }
  const auto row = read(key);
  if (!row) return std::nullopt;
  if (row->size() < kSealSize || !row->starts_with(seal(key, row->substr(kSealSize)))) {
    warn("holds a damaged entry, which is computed again");
    return std::nullopt;
  }
  return Hit{row->substr(kSealSize), !stored_keys_.contains(key)};
}

void ProofCache::store(const std::string& key, std::string value) {
  if (!is_enabled() || !writable_) return;
  stored_keys_.insert(key);
  unsaved_[key] = std::move(value);
}

void ProofCache::save_if_due() {
  if (!unsaved_.empty() && std::chrono::steady_clock::now() - saved_ > kSaveInterval) save();
}

std::string ProofCache::path() const { return std::filesystem::path(*folder_) / kCacheFile; }

bool ProofCache::open(bool create) {
  if (database_) return true;
  std::error_code error;
  if (create) std::filesystem::create_directories(*folder_, error);
  // An absolute path can't be taken for a `file:` URI.
  const std::string file = std::filesystem::absolute(path(), error);
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
  sqlite3* database = nullptr;
  const int status = sqlite3_open_v2(file.c_str(), &database, flags, nullptr);
  database_.reset(database);
  if (status != SQLITE_OK) {
    database_.reset();
    return false;
  }
  sqlite3_busy_timeout(database, kBusyMilliseconds);
  return true;
}

ProofCache::Statement ProofCache::prepare(const char* sql) {
  sqlite3_stmt* statement = nullptr;
  sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr);
  return Statement(statement);
}

std::optional<std::string> ProofCache::read(const std::string& key) {
  if (!readable_) return std::nullopt;
  if (!select_ && open(false)) select_ = prepare("SELECT value FROM entries WHERE key = ?");
  if (!select_) {
    // A missing file or table is just an empty cache.
    if (database_ && sqlite3_errcode(database_.get()) != SQLITE_ERROR) report_failure("read");
    readable_ = false;
    return std::nullopt;
  }
  bind_bytes(select_.get(), 1, key);
  std::optional<std::string> row;
  if (sqlite3_step(select_.get()) == SQLITE_ROW) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(select_.get(), 0));
    row.emplace(bytes, bytes + sqlite3_column_bytes(select_.get(), 0));
  }
  if (sqlite3_reset(select_.get()) != SQLITE_OK) {
    report_failure("read");
    readable_ = false;
  }
  return row;
}

bool ProofCache::write_unsaved() {
  if (!open(true)) return false;
  if (sqlite3_exec(database_.get(), kBeginBatch, nullptr, nullptr, nullptr) != SQLITE_OK) {
    return false;
  }
  const Statement insert = prepare("INSERT OR REPLACE INTO entries VALUES (?, ?)");
  if (!insert) return false;
  for (const auto& [key, value] : unsaved_) {
    const std::string row = seal(key, value) + value;
    bind_bytes(insert.get(), 1, key);
    bind_bytes(insert.get(), 2, row);
    sqlite3_step(insert.get());
    if (sqlite3_reset(insert.get()) != SQLITE_OK) return false;
  }
  return sqlite3_exec(database_.get(), "COMMIT", nullptr, nullptr, nullptr) == SQLITE_OK;
}

void ProofCache::save() {
  if (unsaved_.empty()) return;
  writable_ = write_unsaved() || (report_failure("written") && write_unsaved());
  if (writable_) readable_ = true;
  unsaved_.clear();
  saved_ = std::chrono::steady_clock::now();
}

bool ProofCache::report_failure(std::string_view doing) {
  const int code = database_ ? sqlite3_errcode(database_.get()) : SQLITE_CANTOPEN;
  select_.reset();
  database_.reset();
  const bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
  std::error_code error;
  if (damaged && std::filesystem::remove(path(), error)) {
    warn("was corrupt and has been started afresh");
    return true;
  }
  warn(fmt::format("cannot be {} ({}); give another folder with --cache, or use --no-cache", doing,
                   sqlite3_errstr(code)));
  return false;
}

void ProofCache::warn(std::string_view problem) const {
  // A server opens the cache for every request, and need not say the same each time.
  static std::mutex mutex;
  static std::string last;
  const std::string message = fmt::format("the proof cache {} {}", path(), problem);
  const std::scoped_lock lock(mutex);
  if (std::exchange(last, message) != message) log_warning(message);
}

}  // namespace b17::verifier
