#include "pipeline/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "b17/support/json.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17 {
namespace {

using YamlForm = Options::Node::Form;

constexpr std::size_t kMaxYamlBytes = std::size_t{1} << 20U;
constexpr std::size_t kMaxYamlValues = 100'000;
constexpr std::size_t kMaxYamlDepth = 64;

// Built from the parser's events, since yaml-cpp's own tree takes repeated keys and cyclic aliases.
class YamlBuilder : public YAML::EventHandler {
 public:
  explicit YamlBuilder(std::string file) : file_(std::move(file)) {}

  YamlPtr root() const { return root_; }

  std::shared_ptr<Options::Node> node_at(const YAML::Mark& mark, YamlForm form) const {
    return std::make_shared<Options::Node>(
        Options::Node{.form = form, .file = file_, .line = std::max(mark.line, 0) + 1});
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({node_at(mark, YamlForm::Null)}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) node_at(mark, YamlForm::Null)->fail("an alias holds itself");
    add(found->second, YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    const auto node = node_at(mark, YamlForm::Scalar);
    node->scalar = value;
    add({node}, anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(node_at(mark, YamlForm::List), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(node_at(mark, YamlForm::Map), anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  // With its size and depth once aliases are written out.
  struct Measured {
    std::shared_ptr<Options::Node> node;
    std::size_t values = 1;
    std::size_t depth = 1;
  };
  struct Open {
    Measured value;
    YAML::anchor_t anchor;
    YamlPtr key;
  };

  static void check_limits(const Options::Node& node, std::size_t values, std::size_t depth) {
    if (values <= kMaxYamlValues && depth <= kMaxYamlDepth) return;
    node.fail(fmt::format("a YAML file may hold at most {} values, {} deep", kMaxYamlValues,
                          kMaxYamlDepth));
  }

  void open(std::shared_ptr<Options::Node> node, YAML::anchor_t anchor) {
    check_limits(*node, 1, open_.size() + 1);
    open_.push_back({{std::move(node)}, anchor});
  }

  void close() {
    const Open done = std::move(open_.back());
    open_.pop_back();
    add(done.value, done.anchor);
  }

  void add(const Measured& child, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchored_[anchor] = child;
    if (open_.empty()) return set_root(child.node);
    Measured& parent = open_.back().value;
    parent.values += child.values;
    parent.depth = std::max(parent.depth, child.depth + 1);
    check_limits(*parent.node, parent.values, parent.depth);
    YamlPtr& key = open_.back().key;
    if (parent.node->form == YamlForm::List) {
      parent.node->items.push_back(child.node);
    } else if (key) {
      parent.node->entries.push_back({std::exchange(key, nullptr), child.node});
    } else {
      check_key(*parent.node, *child.node);
      key = child.node;
    }
  }

  static void check_key(const Options::Node& map, const Options::Node& key) {
    if (key.form != YamlForm::Scalar) key.fail("a key must be a plain name, as in `name: value`");
    if (const auto* first = map.find(key.scalar)) {
      key.fail(fmt::format("the key {} is already on line {}; keep one of them",
                           backquoted(key.scalar), first->key->line));
    }
  }

  void set_root(YamlPtr node) {
    if (node->form == YamlForm::Null) return;
    if (root_) node->fail("a second YAML document starts here; keep one to a file");
    root_ = std::move(node);
  }

  std::string file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Measured> anchored_;
  YamlPtr root_;
};

// What a page or a chat adds to text that is copied from it. YAML would misread both in silence.
void refuse_pasted_marks(const std::string& bytes, YamlBuilder& builder) {
  std::istringstream lines(bytes);
  YAML::Mark mark;
  for (std::string line; std::getline(lines, line); ++mark.line) {
    const std::string_view start = trim(line);
    if (start.starts_with("```")) {
      builder.node_at(mark, YamlForm::Null)->fail("this is a Markdown fence; remove the line");
    }
    if (start.starts_with("\u00a0") || line.find(":\u00a0") != std::string::npos) {
      builder.node_at(mark, YamlForm::Null)
          ->fail("this line has a no-break space; use a plain one");
    }
  }
}

json::value sorted_json(const Options::Node& node) {
  if (node.form == YamlForm::Null) return nullptr;
  if (node.form == YamlForm::Scalar) return json::string(node.scalar);
  if (node.form == YamlForm::List) {
    json::array items;
    for (const YamlPtr& item : node.items) items.push_back(sorted_json(*item));
    return items;
  }
  std::map<std::string_view, const Options::Node*> sorted;
  for (const auto& [key, value] : node.entries) sorted[key->scalar] = value.get();
  json::object members;
  for (const auto& [key, value] : sorted) members[key] = sorted_json(*value);
  return members;
}

}  // namespace

const Options::Node::Entry* Options::Node::find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key->scalar == key; });
  return found == entries.end() ? nullptr : &*found;
}

std::string Options::Node::place() const {
  std::error_code ignored;
  const std::string here = std::filesystem::current_path(ignored).string() + '/';
  const bool below = here.size() > 1 && file.starts_with(here);
  return fmt::format("{}:{}", file.substr(below ? here.size() : 0), line);
}

void Options::Node::fail(std::string_view problem) const {
  throw UsageError(file.empty() ? std::string(problem) : fmt::format("{}: {}", place(), problem));
}

YamlPtr read_yaml(const std::string& path) {
  std::string bytes = read_file(path, kMaxYamlBytes);
  // YAML ends a line at a lone CR, but for yaml-cpp a comment would run on to the file's end.
  if (bytes.find('\n') == std::string::npos) std::ranges::replace(bytes, '\r', '\n');
  std::istringstream text(bytes);
  YamlBuilder builder(std::filesystem::absolute(path).string());
  refuse_pasted_marks(bytes, builder);
  try {
    YAML::Parser parser(text);
    // On a stray comma yaml-cpp gives empty documents for ever.
    constexpr int kMaxEmptyDocuments = 16;
    for (int count = 0; parser.HandleNextDocument(builder); ++count) {
      if (count == kMaxEmptyDocuments) throw YAML::ParserException({}, "a stray comma");
    }
  } catch (const YAML::Exception& error) {
    builder.node_at(error.mark, YamlForm::Null)
        ->fail(fmt::format("not valid YAML: {}; check the brackets, the quotes and the "
                           "indentation, which takes spaces and no tabs",
                           error.msg));
  }
  const YamlPtr root = builder.root() ? builder.root() : builder.node_at({}, YamlForm::Map);
  if (root->form != YamlForm::Map) root->fail("the file must be a map of `key: value` lines");
  return root;
}

YamlPtr overlay(const YamlPtr& base, const YamlPtr& over) {
  auto merged = std::make_shared<Options::Node>(*over);
  for (const auto& entry : base->entries) {
    if (over->find(entry.key->scalar) == nullptr) merged->entries.push_back(entry);
  }
  std::erase_if(merged->entries,
                [](const auto& entry) { return entry.value->form == YamlForm::Null; });
  return merged;
}

std::string canonical_form(const Options::Node& node) { return one_line_json(sorted_json(node)); }

}  // namespace b17
