#include "b17/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "b17/support/wording.hpp"
#include "pipeline/yaml.hpp"

namespace b17 {
namespace {

// Null if the key is absent or has no value.
YamlPtr value_of_form(const Options::Node& map, std::string_view key, Options::Node::Form form,
                      std::string_view expected) {
  const auto* entry = map.find(key);
  if (entry == nullptr || entry->value->form == Options::Node::Form::Null) return nullptr;
  if (entry->value->form != form) entry->key->fail(fmt::format("`{}` must be {}", key, expected));
  return entry->value;
}

std::vector<YamlPtr> items_of_form(const Options::Node& map, std::string_view key,
                                   Options::Node::Form form, std::string_view expected) {
  const YamlPtr list = value_of_form(map, key, Options::Node::Form::List, expected);
  if (!list) return {};
  for (const YamlPtr& item : list->items) {
    if (item->form != form) item->fail(fmt::format("`{}` must be {}", key, expected));
  }
  return list->items;
}

}  // namespace

Options::Options() : node_(std::make_shared<Node>()) {}
Options::Options(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
Options Options::read_file(const std::string& path) { return Options(read_yaml(path)); }

bool Options::has(std::string_view key) const {
  const auto* entry = node_->find(key);
  return entry != nullptr && entry->value->form != Node::Form::Null;
}

std::vector<std::string> Options::keys() const {
  std::vector<std::string> keys;
  keys.reserve(node_->entries.size());
  for (const auto& entry : node_->entries) keys.push_back(entry.key->scalar);
  return keys;
}

std::optional<std::string> Options::text(std::string_view key) const {
  const YamlPtr value =
      value_of_form(*node_, key, Node::Form::Scalar, "one value, not a list or a map");
  return value ? std::optional(value->scalar) : std::nullopt;
}

std::optional<std::string> Options::path(std::string_view key) const {
  const auto written = text(key);
  if (!written) return std::nullopt;
  const std::filesystem::path file = node_->find(key)->value->file;
  return (file.parent_path() / *written).lexically_normal().string();
}

std::optional<bool> Options::flag(std::string_view key) const {
  const auto written = text(key);
  if (!written) return std::nullopt;
  if (written == "true" || written == "True" || written == "TRUE") return true;
  if (written == "false" || written == "False" || written == "FALSE") return false;
  fail(key, fmt::format("`{}` {}", key, must_be_one_of(*written, {"true", "false"})));
}

std::optional<std::int64_t> Options::integer(std::string_view key, std::int64_t min,
                                             std::int64_t max) const {
  const auto written = text(key);
  if (!written) return std::nullopt;
  if (const auto number = whole_number(*written, min, max)) return number;
  fail(key, fmt::format("`{}` {}", key, must_be_number(*written, min, max)));
}

std::optional<std::string> Options::choice(std::string_view key,
                                           const std::vector<std::string_view>& allowed) const {
  auto written = text(key);
  if (!written || std::ranges::count(allowed, *written) != 0) return written;
  fail(key, fmt::format("`{}` {}", key, must_be_one_of(*written, allowed)));
}

std::optional<std::vector<std::string>> Options::list(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  std::vector<std::string> texts;
  for (const YamlPtr& item :
       items_of_form(*node_, key, Node::Form::Scalar, "a list of plain values, such as [a, b]")) {
    texts.push_back(item->scalar);
  }
  return texts;
}

Options Options::map(std::string_view key) const {
  const YamlPtr value = value_of_form(*node_, key, Node::Form::Map, "a map, such as {key: value}");
  if (value) return Options(value);
  return Options(std::make_shared<Node>(Node{.file = node_->file, .line = node_->line}));
}

std::vector<Options> Options::maps(std::string_view key) const {
  const auto items =
      items_of_form(*node_, key, Node::Form::Map, "a list of maps, such as [{key: value}]");
  return {items.begin(), items.end()};
}

void Options::allow_only(const std::vector<std::string_view>& keys) const {
  for (const auto& entry : node_->entries) {
    const std::string& key = entry.key->scalar;
    if (std::ranges::count(keys, key) != 0) continue;
    const std::string fix = keys.empty() ? "delete it, as none is taken here" : suggest(key, keys);
    entry.key->fail(fmt::format("unknown key {}; {}", backquoted(key), fix));
  }
}

void Options::fail(std::string_view key, std::string_view problem) const {
  const auto* entry = node_->find(key);
  (entry != nullptr ? entry->key : node_)->fail(problem);
}

}  // namespace b17
