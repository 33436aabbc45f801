// The proof cache: values by digest, in an SQLite file that several runs may share.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace b17::verifier {

// It lasts for one run. Whatever goes wrong with the file is a warning and a miss.
class ProofCache {
 public:
  struct Hit {
    std::string value;
    // Which of two equal goals comes first depends on timing, so within a run neither is "cached".
    bool from_earlier_run = true;
  };

  // With no folder, it holds nothing.
  explicit ProofCache(std::optional<std::string> folder);
  ~ProofCache();
  ProofCache(const ProofCache&) = delete;
  ProofCache& operator=(const ProofCache&) = delete;

  bool is_enabled() const { return folder_.has_value(); }
  std::optional<Hit> find(const std::string& key);
  void store(const std::string& key, std::string value);
  // Writes what is stored, a few times a second, so that an interrupted run keeps its progress.
  void save_if_due();

 private:
  struct Close {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  using Statement = std::unique_ptr<sqlite3_stmt, Close>;

  std::string path() const;
  bool open(bool create);
  Statement prepare(const char* sql);
  std::optional<std::string> read(const std::string& key);
  bool write_unsaved();
  void save();
  // Warns of the last SQLite error, and removes the file if it is damaged. True if it was.
  bool report_failure(std::string_view doing);
  void warn(std::string_view problem) const;

  std::optional<std::string> folder_;
  std::unique_ptr<sqlite3, Close> database_;
  Statement select_;
  bool readable_ = true;
  bool writable_ = true;
  std::map<std::string, std::string> unsaved_;
  std::set<std::string> stored_keys_;
  std::chrono::steady_clock::time_point saved_ = std::chrono::steady_clock::now();
};

}  // namespace b17::verifier
