#include "compact.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "b17/kit/formats.hpp"
#include "b17/support/text.hpp"
#include "hashes.hpp"
#include "notation.hpp"

namespace b17::agent {
namespace {

constexpr std::size_t kLongestTerm = 240;

// What to mend first. A wrong name causes wrong types; a goal that a run breaks is certainly
// wrong; and a goal that assumes a failed one may read differently once that one is mended.
enum class Urgency : std::uint8_t { Name, Tier0, Refuted, Unproved, Dependent, Brittle, Warning };

Urgency urgency_of(const Diagnostic& diagnostic, const std::set<std::string_view>& dependents) {
  if (diagnostic.severity == Severity::Warning) return Urgency::Warning;
  if (!diagnostic.proof) return diagnostic.code == "E-TYPE-002" ? Urgency::Name : Urgency::Tier0;
  if (diagnostic.proof->status == "refuted") return Urgency::Refuted;
  if (diagnostic.proof->status == "brittle") return Urgency::Brittle;
  return dependents.contains(diagnostic.node) ? Urgency::Dependent : Urgency::Unproved;
}

std::vector<const Diagnostic*> root_causes_first(const Diagnostics& diagnostics) {
  std::set<std::string_view> dependents;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!diagnostic.proof) continue;
    dependents.insert(diagnostic.proof->dependents.begin(), diagnostic.proof->dependents.end());
  }
  std::multimap<Urgency, const Diagnostic*> ranked;
  for (const Diagnostic& diagnostic : diagnostics) {
    ranked.emplace(urgency_of(diagnostic, dependents), &diagnostic);
  }
  std::vector<const Diagnostic*> ordered;
  ordered.reserve(ranked.size());
  for (const auto& entry : ranked) ordered.push_back(entry.second);
  return ordered;
}

std::size_t code_points(std::string_view text) {
  const auto starts_one = [](char byte) { return (static_cast<unsigned char>(byte) >> 6U) != 2; };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_one));
}

// A program's text must not start a line of ours, or drive a terminal.
std::string one_line(std::string text) {
  const auto is_control = [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; };
  std::ranges::replace_if(text, is_control, ' ');
  return text + "\n";
}

// `def f/2.1@3:9 spec f/4.1@2:5 #2` as `def f@3:9` and ` spec f@2:5 #2`. A path counts the nodes of
// the S-expression, so it tells a reader of infix nothing.
std::pair<std::string, std::string> without_paths(std::string node) {
  for (std::size_t path = 0; (path = node.find('/', path)) != std::string::npos;) {
    node.erase(path, node.find_first_of("@ ", path) - path);
  }
  const std::size_t position = std::min(node.find('@'), node.size());
  const std::size_t end = std::min(node.find(' ', position), node.size());
  return {node.substr(0, end), node.substr(end)};
}

std::string input_text(const Counterexample& example) {
  std::vector<std::string> bindings;
  bindings.reserve(example.names.size());
  for (std::size_t index = 0; index < example.names.size(); ++index) {
    const std::string value = example.texts.empty() ? print(example.values[index], 80)
                                                    : shorten(example.texts[index], 80);
    bindings.push_back(example.names[index] + "=" + value);
  }
  const std::string input = join(bindings, " ");
  if (!example.reproduced) return "candidate input: " + input;
  return (*example.reproduced ? "input: " : "input, not reproduced: ") + input;
}

// Writes diagnostics one after another, and says nothing twice.
class Writer {
 public:
  Writer(const CompactOptions& options, bool name_files)
      : options_(options), name_files_(name_files) {}

  std::string write(const Diagnostic& diagnostic) {
    std::string text = one_line(headline(diagnostic));
    const auto add = [&](const std::string& line) { text += one_line(" " + line); };
    if (diagnostic.proof && diagnostic.proof->counterexample) {
      const Counterexample& example = *diagnostic.proof->counterexample;
      if (!example.names.empty()) add(input_text(example));
      if (example.steps && example.bound) {
        add(fmt::format("takes {} step{}, and the bound is {}", example.steps->str(),
                        *example.steps == 1 ? "" : "s", example.bound->str()));
      }
    }
    for (const std::string& note : diagnostic.notes) add(note);
    for (const Edit& repair : diagnostic.repairs) {
      const std::string line = "repair: " + repair_text(repair);
      add(said_.insert(line).second ? line : "repair: as above");
    }
    const bool needs_help = !diagnostic.help.empty() && diagnostic.repairs.empty();
    if (needs_help && said_.insert(diagnostic.help).second) add("help: " + diagnostic.help);
    return text;
  }

 private:
  std::string headline(const Diagnostic& diagnostic) {
    std::string line = diagnostic.code + " ";
    if (name_files_ && diagnostic.source) line += diagnostic.source->name + " ";
    line += place(diagnostic) + ": ";
    if (!diagnostic.proof) return line + diagnostic.message;

    const ProofDetail& proof = *diagnostic.proof;
    const bool verdict_says_more = proof.verdict.find(':') != std::string::npos;
    line += (verdict_says_more || proof.status.empty() ? proof.verdict : proof.status) + ": ";
    return line +
           shorten(proof.failing_part.empty() ? proof.goal : proof.failing_part, kLongestTerm);
  }

  // The item is named as an edit must name it: `fn f`, not `def f`.
  std::string infix_place(const Diagnostic& diagnostic) {
    const auto [first, rest] = without_paths(diagnostic.node);
    const ItemOutline* item = hashes_.item_of(diagnostic);
    if (item == nullptr) return first + rest;
    const Position at = diagnostic.span.position;
    return fmt::format("{}@{}:{}{}{}", item->name, at.line, at.column,
                       options_.edits ? "#" + item->hash : "", rest);
  }

  std::string place(const Diagnostic& diagnostic) {
    if (diagnostic.source && is_infix(*diagnostic.source)) return infix_place(diagnostic);
    const ItemOutline* item = options_.edits ? hashes_.item_of(diagnostic) : nullptr;
    if (item == nullptr) return diagnostic.node;
    if (diagnostic.node.starts_with(item->name)) {
      // The hash goes with the first node, ahead of a goal's second one and its ordinal.
      std::string node = diagnostic.node;
      return node.insert(std::min(node.find(' ', item->name.size()), node.size()),
                         "#" + item->hash);
    }
    return fmt::format("{} in {}#{}", diagnostic.node, item->name, item->hash);
  }

  std::string repair_text(const Edit& repair) const {
    if (options_.edits) return one_line_json(to_json(repair));
    if (repair.operation == Edit::Operation::Delete) return "delete " + repair.target;
    if (!repair.piece.empty()) {
      return fmt::format("put `{}` for `{}` in {}", repair.text, repair.piece, repair.target);
    }
    const bool adds = repair.operation == Edit::Operation::Add;
    return fmt::format("{} {} at {}", adds ? "add" : "put", repair.text, repair.target);
  }

  const CompactOptions& options_;
  bool name_files_;
  ItemHashes hashes_;
  std::set<std::string> said_;
};

bool spans_files(const Diagnostics& diagnostics) {
  std::set<std::string_view> names;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.source) names.insert(diagnostic.source->name);
  }
  return names.size() > 1;
}

std::string count_of_rest(std::size_t rest) {
  return rest == 0 ? "" : fmt::format("+{} not shown\n", count_of(rest, "more diagnostic"));
}

}  // namespace

std::string compact_text(const Diagnostics& diagnostics, const CompactOptions& options) {
  Writer writer(options, spans_files(diagnostics));
  std::string text;
  std::size_t length = 0;
  std::size_t rest = diagnostics.size();
  for (const Diagnostic* diagnostic : root_causes_first(diagnostics)) {
    const std::string entry = writer.write(*diagnostic);
    length += code_points(entry);
    const bool fits =
        !options.max_chars || length + count_of_rest(rest - 1).size() <= *options.max_chars;
    if (!fits && !(options.at_least_one && text.empty())) break;
    text += entry;
    --rest;
  }
  return text + count_of_rest(rest);
}

}  // namespace b17::agent
