// A stage's `with` settings.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace b17 {

// A YAML map that remembers where each value was written. A getter throws UsageError, with file
// and line, on a value of the wrong form.
class Options {
 public:
  struct Node;
  Options();
  explicit Options(std::shared_ptr<const Node> node);
  // Any YAML file whose top is a map, for plugins with files of their own.
  static Options read_file(const std::string& path);

  bool has(std::string_view key) const;
  std::vector<std::string> keys() const;
  std::optional<std::string> text(std::string_view key) const;
  // Relative to the file that it was written in.
  std::optional<std::string> path(std::string_view key) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<std::int64_t> integer(std::string_view key, std::int64_t min,
                                      std::int64_t max) const;
  std::optional<std::string> choice(std::string_view key,
                                    const std::vector<std::string_view>& allowed) const;
  std::optional<std::vector<std::string>> list(std::string_view key) const;
  Options map(std::string_view key) const;  // empty if absent
  std::vector<Options> maps(std::string_view key) const;

  // Refuses any other key, naming the nearest.
  void allow_only(const std::vector<std::string_view>& keys) const;
  // Throws `FILE:LINE: problem`, at the key's line or else the map's.
  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

 private:
  std::shared_ptr<const Node> node_;
};

}  // namespace b17
