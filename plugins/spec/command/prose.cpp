#include "command/prose.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "english/phrases.hpp"
#include "mutation/mutants.hpp"
#include "subject.hpp"

namespace b17::spec {
namespace {

constexpr std::size_t kLongestTerm = 160;

std::string text(const json::value& value) { return std::string(value.as_string()); }

// `clause 1`, `clauses 1 and 3`.
std::string clauses(const Item& spec, const json::value& texts) {
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < spec.postconditions.size(); ++at) {
    const json::value clause(show(spec.postconditions[at]));
    if (std::ranges::count(texts.as_array(), clause) > 0) numbers.push_back(std::to_string(at + 1));
  }
  return (numbers.size() == 1 ? "clause " : "clauses ") + listed(numbers);
}

std::string requires_line(const Item& item, const json::object& verdict) {
  if (verdict.contains("intended")) return "  its requires can't be met, as it sets out to show\n";
  if (verdict.contains("challenge")) {
    return "  FINDING: no input meets its requires, so all that it ensures holds vacuously\n";
  }
  if (verdict.contains("solver")) {
    return fmt::format("  undecided: no input was found for its requires (the solver says: {})\n",
                       text(verdict.at("solver")));
  }
  if (item.preconditions.empty()) return "  accepts every input\n";
  return fmt::format("  accepts {}\n", named_terms(item.parameters, verdict.at("input")));
}

std::string clause_line(const Item& item, const json::object& entry) {
  const std::string clause = shorten(text(entry.at("clause")), kLongestTerm);
  if (const json::value* example = entry.if_contains("false_at")) {
    return fmt::format("  {}\n    forbids {} for {}\n", clause,
                       named_outputs(item, example->at("output")),
                       named_terms(item.parameters, example->at("input")));
  }
  const json::value& trivial = entry.at("trivial");
  return fmt::format("  {}\n    {}\n", clause,
                     trivial == true    ? "FINDING: forbids nothing, since it holds of any result"
                     : trivial == false ? "does not follow from the requires"
                                        : "undecided: no result was found that it forbids");
}

std::string trivial_solution_line(const Item& item, const json::object& solution) {
  if (!solution.contains("returns")) return "  FINDING: a def that always panics meets it\n";
  const std::string def =
      fmt::format("a def that {} returns {}", solution.at("kind") == "constant" ? "always" : "just",
                  named_outputs(item, solution.at("returns")));
  if (solution.at("verdict") == "proved") return fmt::format("  FINDING: {} meets it\n", def);
  return fmt::format("  undecided: {} meets it on all {} inputs tried\n", def,
                     one_line_json(solution.at("inputs")));
}

std::string answer_line(const Item& spec, const json::object& entry) {
  if (const json::value* allowed = entry.if_contains("allowed")) {
    return fmt::format("  allows {}\n", named_outputs(spec, *allowed));
  }
  if (const json::value* outcome = entry.if_contains("allowed_outcome")) {
    return fmt::format("  allows {}\n", text(*outcome));
  }
  if (entry.contains("outcome")) {
    return fmt::format("  FINDING: the def ends in {}\n", text(entry.at("outcome")));
  }
  if (entry.contains("challenge")) return "  FINDING: no result meets the spec\n";
  const json::value& output = entry.at("output");
  if (output == "none") {
    return fmt::format("  no result meets the spec, so a def must {}\n",
                       spec.effects.diverge ? "not return" : "panic");
  }
  if (output == "unknown") return "  undecided: no result was found that meets the spec\n";
  const json::value& broken = entry.at("breaks");
  if (broken.as_array().empty()) {
    return fmt::format("  the def gives {}; undecided: {}\n", named_outputs(spec, output),
                       clauses(spec, entry.at("unchecked")));
  }
  return fmt::format("  FINDING: the def gives {}, which breaks {}\n", named_outputs(spec, output),
                     clauses(spec, broken));
}

std::string cost_lines(const Item& item, const json::object& slack) {
  const std::string heading =
      fmt::format("  cost {}\n    ", shorten(text(slack.at("bound")), kLongestTerm));
  const json::value& verdict = slack.at("verdict");
  if (verdict == "unmeasured")
    return heading + "not measured: there is no def to run, or no input for it\n";
  const json::value& last = slack.at("runs").as_array().back();
  const std::string counts =
      fmt::format("takes {} step{} where the bound is {}", one_line_json(last.at("steps")),
                  last.at("steps") == 1 ? "" : "s", one_line_json(last.at("bound")));
  if (verdict == "exceeded") {
    return heading +
           fmt::format("the def breaks it: it {}, for {}\n", counts,
                       shorten(named_terms(item.parameters, slack.at("input")), kLongestTerm));
  }
  const std::string worst = fmt::format("the worst large run found {}\n", counts);
  if (verdict == "fits") return heading + worst;
  return heading + fmt::format(
                       "ADVICE: it {}, so it may let a slower method through; {}"
                       "    that is measured, not proved: `b17c agent cost` looks for a tighter "
                       "bound and proves it\n",
                       verdict == "outgrows" ? "seems to grow faster than the def's steps"
                                             : "seems far looser than the def needs",
                       worst);
}

// A model's words could hold a terminal's escape codes.
std::string harmless(const json::value& value) {
  std::string words = text(value);
  std::ranges::replace_if(words, [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
  return words;
}

}  // namespace

const json::array& list_at(const json::object& entry, std::string_view key) {
  static const json::array none;
  const json::value* found = entry.if_contains(key);
  return found != nullptr && found->is_array() ? found->get_array() : none;
}

std::string named_terms(const Variables& variables, const json::value& row, const char* lent) {
  std::vector<std::string> parts;
  for (const json::value& term : row.as_array()) {
    const Variable& variable = *variables[parts.size()];
    parts.push_back(fmt::format("{}{} = {}", variable.holding == Holding::Lent ? lent : "",
                                variable.name, text(term)));
  }
  return parts.empty() ? "nothing" : join(parts, ", ");
}

std::string named_outputs(const Item& spec, const json::value& row) {
  return named_terms(outputs_of(spec), row, "final ");
}

std::string vacuity_text(const Item& item, const json::object& report) {
  const json::object& precondition = report.at("requires").as_object();
  std::string out = fmt::format("{} {}\n", keyword(item.kind), item.name);
  out += requires_line(item, precondition);
  if (precondition.contains("challenge")) return out;
  for (const json::value& entry : report.at("ensures").as_array()) {
    out += clause_line(item, entry.as_object());
  }
  for (const json::value& entry : report.at("shortcuts").as_array()) {
    out += trivial_solution_line(item, entry.as_object());
  }
  if (const json::value* slack = report.if_contains("cost"))
    out += cost_lines(item, slack->as_object());
  return out;
}

std::string witness_text(const Item& spec, const json::array& entries) {
  if (entries.empty()) return fmt::format("undecided: no input was found for {}\n", spec.name);
  if (entries.front().at("input").is_null()) {
    return fmt::format("FINDING: no input meets the requires of {}\n", spec.name);
  }
  std::string out;
  for (std::size_t at = 0; at < spec.postconditions.size(); ++at) {
    out += fmt::format("clause {}: {}\n", at + 1,
                       shorten(show(spec.postconditions[at]), kLongestTerm));
  }
  bool is_unique = false;
  for (const json::value& entry : entries) {
    out += fmt::format("{} for {}\n", spec.name, named_terms(spec.parameters, entry.at("input")));
    out += answer_line(spec, entry.as_object());
    const bool is_wrong = !list_at(entry.as_object(), "breaks").empty();
    for (const json::value& other : list_at(entry.as_object(), "also_allowed")) {
      out += fmt::format("  {} {}\n", is_wrong ? "allows" : "FINDING: also allows",
                         named_outputs(spec, other));
    }
    for (const json::value& other : list_at(entry.as_object(), "forbidden")) {
      out += fmt::format("  forbids {}, by {}\n", named_outputs(spec, other.at("output")),
                         clauses(spec, other.at("breaks")));
    }
    for (const json::value& other : list_at(entry.as_object(), "undecided")) {
      out += fmt::format("  undecided: {}\n", named_outputs(spec, other));
    }
    is_unique |= entry.as_object().contains("unique");
  }
  return is_unique ? out + "It is proved that no input has two answers.\n" : out;
}

std::string mutant_text(const Item& spec, const json::object& mutant) {
  const auto heading = [&](std::string_view what) {
    const std::string change = text(mutant.at("change"));
    const std::size_t arrow = change.find(" -> ");
    return fmt::format("  {}, line {}: {} -> {}\n", what, one_line_json(mutant.at("line")),
                       shorten(change.substr(0, arrow), kLongestTerm / 2),
                       shorten(change.substr(arrow + 4), kLongestTerm / 2));
  };
  const auto difference = [&](const json::value& input, const json::object& runs) {
    return fmt::format("    for {}, the def gives `{}` and the mutant `{}`\n",
                       named_terms(spec.parameters, input), text(runs.at("original")),
                       text(runs.at("mutant")));
  };
  if (is_differing_survivor(mutant)) {
    return heading("FINDING: lets through") + difference(mutant.at("differs_at"), mutant);
  }
  if (mutant.at("killed").is_null()) {
    return heading(mutant.at("tests") == 0 ? "verifies, and there is no input to test it on"
                                           : "verifies, and acts the same on every test");
  }
  if (const json::value* passes = mutant.if_contains("passes_spec")) {
    return heading("breaks only the def's own proof") +
           difference(passes->at("input"), passes->as_object());
  }
  if (mutant.contains("gave_up_early")) return heading("undecided at quick effort");
  return heading(mutant.at("killed") == "test" ? "caught by a test" : "caught by the verifier");
}

std::string mutants_summary(const Item& spec, const json::array& entries) {
  const auto killed_by = [&](const json::value& killer) {
    return std::ranges::count_if(
        entries, [&](const json::value& mutant) { return mutant.at("killed") == killer; });
  };
  const auto undecided = std::ranges::count_if(entries, [](const json::value& mutant) {
    return mutant.as_object().contains("gave_up_early");
  });
  return fmt::format(
      "{}: {}; {} caught by a test, {} by the verifier, {} not at all{}\n", spec.name,
      count_of(entries.size(), "mutant"), killed_by("test"), killed_by("verifier") - undecided,
      killed_by(nullptr),
      undecided == 0 ? "" : fmt::format(", {} undecided at quick effort", undecided));
}

std::string english_text(const json::object& answer) {
  const bool has_model = answer.contains("by_rule");
  const json::object& said = answer.at("specs").as_object();
  std::vector<std::string> blocks;
  for (const auto& [name, words] : answer.at(has_model ? "by_rule" : "specs").as_object()) {
    blocks.push_back(text(words) + "\n");
    if (has_model && said.contains(name)) {
      blocks.push_back(fmt::format("The model reads it so: {}\n", harmless(said.at(name))));
    }
  }
  for (const json::value& point : answer.at("disagreements").as_array()) {
    blocks.push_back(fmt::format("FINDING: against the header: {}\n", harmless(point)));
  }
  if (!answer.at("error").is_null()) {
    blocks.push_back(
        fmt::format("The model could not be asked: {}\n", harmless(answer.at("error"))));
  }
  return join(blocks, "\n");
}

}  // namespace b17::spec
