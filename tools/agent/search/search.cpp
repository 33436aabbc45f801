#include "search/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "b17/support/text.hpp"
#include "notation.hpp"
#include "search/methods.hpp"

namespace b17::agent {
namespace {

// A misspelt file name must be an error, and not a word that matches nothing.
bool is_path(const std::string& query) {
  std::error_code ignored;
  if (query == "-") return true;
  if (std::filesystem::exists(query, ignored))
    return !std::filesystem::is_directory(query, ignored);
  return !is_program_text(query) &&
         (query.ends_with(kInfixExtension) || query.ends_with(kSExpressionExtension));
}

}  // namespace

std::vector<std::string> faults_of(const Session& session, const Checked& checked,
                                   std::string_view item) {
  std::set<std::string> faults;
  if (checked.module) {
    const Item* caller = checked.module->find(item);
    for (const GoalResult& goal : session.verdicts(checked.module, {caller}).goals) {
      if (goal.verdict != Verdict::Proved) faults.emplace(family_name(goal.site.family));
    }
  } else {
    for (const Diagnostic& diagnostic : checked.diagnostics) faults.insert(diagnostic.code);
  }
  return {faults.begin(), faults.end()};
}

json::object verdict_on(std::string_view name, const std::vector<std::string>& faults,
                        bool is_identical) {
  json::object verdict{{"name", name}, {"guarantees", faults.empty()}};
  if (is_identical) verdict["why"] = "identical spec";
  if (!faults.empty()) verdict["why"] = join(faults, ", ");
  return verdict;
}

json::object answer_to(std::string_view query, std::vector<json::object> verdicts) {
  std::ranges::stable_partition(
      verdicts, [](const json::object& verdict) { return verdict.at("guarantees").as_bool(); });
  return {{"query", query}, {"candidates", json::array(verdicts.begin(), verdicts.end())}};
}

std::string name_once_used(std::string_view module, std::string_view item) {
  return fmt::format("{}.{}", module.substr(module.rfind('.') + 1), item);
}

std::string use_line(std::string_view module) { return fmt::format("use {};", module); }

json::object search(const Session& session, const Input& input, const std::string& query) {
  const bool names_file = is_path(query);
  if (!names_file && !is_program_text(query)) return match_words(session, input, query);

  const ModulePtr library = session.load(input);
  const TreePtr wanted = session.parse_items_for(
      *library, names_file ? Input{.path = query} : Input{.source = make_source("query", query)});
  return wanted->spelling() == Spelling::Infix ? fit_infix(session, *library, *wanted)
                                               : fit_s_expression(session, *library, *wanted);
}

}  // namespace b17::agent
