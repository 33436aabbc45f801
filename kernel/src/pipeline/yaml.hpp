// YAML as the kernel keeps it: an immutable tree in which every node knows its file and line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "b17/options.hpp"

namespace b17 {

using YamlPtr = std::shared_ptr<const Options::Node>;

struct Options::Node {
  enum class Form : std::uint8_t { Null, Scalar, List, Map };
  struct Entry {
    YamlPtr key;
    YamlPtr value;
  };

  Form form = Form::Map;
  std::string file;  // absolute
  int line = 1;
  std::string scalar;
  std::vector<YamlPtr> items;
  std::vector<Entry> entries;

  const Entry* find(std::string_view key) const;
  // `FILE:LINE`, without the current folder if the file is below it.
  std::string place() const;
  // Throws UsageError `FILE:LINE: problem`.
  [[noreturn]] void fail(std::string_view problem) const;
};

// The file's one document, which must be a map or empty.
YamlPtr read_yaml(const std::string& path);
// The entries of both maps. Where both have a key, `over` wins; its null removes the key.
YamlPtr overlay(const YamlPtr& base, const YamlPtr& over);
// One line of JSON with sorted keys, the same however the YAML was laid out.
std::string canonical_form(const Options::Node& node);

}  // namespace b17
