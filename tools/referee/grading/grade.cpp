#include "grading/grade.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/text.hpp"
#include "runs/harness.hpp"

namespace b17::referee {
namespace {

constexpr int kGradeVersion = 1;
// It rises when keys are added, which a reader of the version may ignore.
constexpr int kGradeRevision = 1;

std::string_view text_at(const json::value& object, std::string_view key) {
  return object.at(key).as_string();
}

std::string growth_words(const json::value& growth) {
  const auto curve = [](const json::value& exponent) {
    return exponent.is_null() ? "beyond the limit"
                              : fmt::format("as n^{:.2f}", exponent.to_number<double>());
  };
  std::string words = "; steps grow " + curve(growth.at("exponent"));
  if (growth.at("against_reference").is_null()) return words;
  return fmt::format("{}, the reference's {}: {}", words, curve(growth.at("reference_exponent")),
                     text_at(growth, "against_reference"));
}

std::string item_line(std::string_view kind, const json::object& item) {
  std::string line = fmt::format("{} {}: {}", kind, text_at(item, "name"), text_at(item, "status"));
  if (const json::value* tier = item.if_contains("tier"); tier && item.contains("unconfirmed")) {
    line += fmt::format(", {}", tier->as_string().c_str());
  }
  if (item.contains("cost")) {
    line += fmt::format("; {} at most `{}` steps",
                        item.at("status") == "proved" ? "it takes" : "it must take",
                        brief(text_at(item, "cost")));
  }
  if (const json::value* basis = item.if_contains("rests_on")) {
    std::vector<std::string> doubts;
    for (const char* key : {"admitted", "unproved"}) {
      for (const json::value& name : basis->at(key).as_array()) {
        doubts.push_back(fmt::format("`{}` ({})", name.as_string().c_str(), key));
      }
    }
    if (!doubts.empty()) line += "; it rests on " + join(doubts, ", ");
  }
  if (const json::value* found = item.if_contains("counterexample")) {
    std::vector<std::string> arguments;
    for (const json::value& text : found->at("input").as_array())
      arguments.emplace_back(text.as_string());
    line += fmt::format("; on ({}) a run breaks `{}`", brief(join(arguments, ", ")),
                        brief(text_at(*found, "clause")));
  }
  const json::value* growth = item.if_contains("growth");
  if (growth != nullptr && !growth->is_null()) line += growth_words(*growth);
  return line + '\n';
}

json::object statuses_of_laws(const Grade& grade) {
  json::object statuses;
  for (const json::value& lemma : grade.lemmas) {
    if (lemma.at("posed").as_bool()) statuses[text_at(lemma, "name")] = lemma.at("status");
  }
  return statuses;
}

std::string laws_line(const json::object& statuses) {
  if (statuses.empty()) return "";
  const auto proved =
      std::ranges::count_if(statuses, [](const auto& law) { return law.value() == "proved"; });
  return fmt::format("laws proved: {} of {}\n", proved, statuses.size());
}

}  // namespace

json::array names_of_externs(const std::vector<const Item*>& items) {
  json::array names;
  for (const Item* item : externs_reached(items)) names.emplace_back(item->name);
  return names;
}

Exit exit_for(const Grade& grade) {
  if (grade.verdict == "untrusted") return Exit::Untrusted;
  return grade.verdict == "solved" ? Exit::Success : Exit::Rejected;
}

json::object to_json(Grade grade, const json::object& context) {
  json::object object{{"format", "b17-grade"},      {"version", kGradeVersion},
                      {"revision", kGradeRevision}, {"solved", grade.verdict == "solved"},
                      {"verdict", grade.verdict},   {"reason", grade.reason}};
  object.insert(context.begin(), context.end());
  object["specs"] = std::move(grade.specs);
  object["laws"] = statuses_of_laws(grade);
  object["lemmas"] = std::move(grade.lemmas);
  object["externs"] = std::move(grade.externs);
  object["challenge"] = std::move(grade.challenge);
  object["diagnostics"] = std::move(grade.diagnostics);
  return object;
}

std::string to_text(const Grade& grade) {
  std::string text;
  for (const json::value& diagnostic : grade.diagnostics) text += text_at(diagnostic, "rendered");
  for (const json::value& spec : grade.specs) text += item_line("spec", spec.as_object());
  for (const json::value& lemma : grade.lemmas) text += item_line("lemma", lemma.as_object());
  text += laws_line(statuses_of_laws(grade));
  std::vector<std::string> externs;
  for (const json::value& name : grade.externs) externs.emplace_back(name.as_string());
  if (!externs.empty()) text += fmt::format("it assumes the externs {}\n", join(externs, ", "));
  // A reason may quote a submitter's words, which must not drive the terminal or add a line.
  std::string reason = one_line_json(json::string(grade.reason));
  return fmt::format("{}{}: {}\n", text, grade.verdict, reason.substr(1, reason.size() - 2));
}

}  // namespace b17::referee
