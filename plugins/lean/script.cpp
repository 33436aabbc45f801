#include "script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <cstdint>

#include "b17/support/json.hpp"
#include "b17/support/text.hpp"
#include "statement/statement.hpp"
#include "tactics.hpp"

namespace b17::lean {
namespace {

constexpr std::string_view kEndMark = "end of the theorems";

struct Message {
  std::size_t line = 0;
  bool is_error = false;
  std::string text;
};

std::optional<Message> parse_message(std::string_view line) {
  boost::system::error_code error;
  const json::value message = json::parse(line, error);
  if (error) return std::nullopt;
  const json::value* number = message.find_pointer("/pos/line", error);
  const json::value* severity = message.find_pointer("/severity", error);
  const json::value* data = message.find_pointer("/data", error);
  if (number == nullptr || !number->is_int64() || severity == nullptr || data == nullptr ||
      !data->is_string()) {
    return std::nullopt;
  }
  return Message{static_cast<std::size_t>(number->get_int64()),
                 *severity != "information" && *severity != "warning",
                 std::string(trim(data->get_string()))};
}

std::string summary_of(const Message& error, bool is_in_tactic) {
  if (error.text.find("heartbeats") != std::string::npos) return "Lean ran out of budget";
  if (is_in_tactic) return "Lean found no proof";
  return "Lean says: " + shorten(error.text.substr(0, error.text.find('\n')), 120);
}

// Of what `#print axioms` said.
std::optional<std::string> refusal_of_axioms(const std::string& name, const std::string& said) {
  if (said == fmt::format("'{}' does not depend on any axioms", name)) return std::nullopt;
  const std::string opening = fmt::format("'{}' depends on axioms: [", name);
  if (!said.starts_with(opening) || !said.ends_with(']')) return "Lean did not list its axioms";
  const std::string list = said.substr(opening.size(), said.size() - opening.size() - 1);
  for (const std::string& item : split(list, ',')) {
    const std::string_view axiom = trim(item);
    if (axiom != "propext" && axiom != "Classical.choice" && axiom != "Quot.sound") {
      return fmt::format("its proof rests on the axiom `{}`", shorten(axiom, 120));
    }
  }
  return std::nullopt;
}

}  // namespace

Script::Script() {
  append("-- Made by b17c. Each theorem says that one goal's quantifier-free problem is valid.\n");
  append(definitions());
  append(tactic_support());
}

void Script::append(std::string_view lines) {
  text_ += lines;
  lines_ += static_cast<std::size_t>(std::ranges::count(lines, '\n'));
}

void Script::add(std::string_view name, std::string_view statement, std::string_view tactic,
                 unsigned budget) {
  const std::size_t first_line = lines_ + 1;
  append(fmt::format(
      "\nset_option maxHeartbeats {3} in\ntheorem {0}{1} := by\n  {2}\n#print axioms {0}\n", name,
      statement, tactic, budget));
  entries_.push_back({std::string(name), first_line, lines_});
}

std::string Script::text() const { return fmt::format("{}#print \"{}\"\n", text_, kEndMark); }

Reading Script::refuse_all(const std::string& fault) const {
  return {Refusals(entries_.size(), fault), fault};
}

Reading Script::read(int exit_code, std::string_view json_lines) const {
  std::vector<std::optional<std::string>> errors(entries_.size());
  std::vector<std::vector<std::string>> axioms(entries_.size());
  bool has_ended = false;
  for (const std::string& line : split(json_lines, '\n')) {
    const std::optional<Message> message = parse_message(line);
    if (!message) return refuse_all("Lean printed something that is no message");
    const auto entry = std::ranges::lower_bound(entries_, message->line, {}, &Entry::last_line);
    if (entry == entries_.end() || message->line < entry->first_line) {
      if (message->is_error) return refuse_all(summary_of(*message, false));
      has_ended = has_ended || (message->line == lines_ + 1 && message->text == kEndMark);
      continue;
    }
    const auto at = static_cast<std::size_t>(entry - entries_.begin());
    if (message->is_error && !errors[at]) {
      errors[at] = summary_of(*message, message->line + 1 == entry->last_line);
    }
    if (message->line == entry->last_line) axioms[at].push_back(message->text);
  }
  const bool has_errors = std::ranges::any_of(errors, &std::optional<std::string>::has_value);
  if (exit_code != (has_errors ? 1 : 0)) {
    return refuse_all(fmt::format("Lean exited with {}", exit_code));
  }
  if (!has_ended) return refuse_all("Lean's output stops short");

  Reading reading{errors, std::nullopt};
  for (std::size_t at = 0; at < entries_.size(); ++at) {
    if (errors[at]) continue;
    reading.refusals[at] =
        refusal_of_axioms(entries_[at].name, axioms[at].size() == 1 ? axioms[at].front() : "");
  }
  return reading;
}

}  // namespace b17::lean
