// The search by contract in infix, where a candidate may be generic, take its arguments in another
// order, or lie in a module that is not used yet.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "b17/kit/infix_text.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "notation.hpp"
#include "search/methods.hpp"
#include "search/query_text.hpp"

namespace b17::agent {
namespace {

// Past this many parameters, only their written order is tried.
constexpr std::size_t kMostReordered = 5;
// It passes tier 0 under any contract.
constexpr std::string_view kAnyBody = "while true decreases 0 {}";

// It may say yes where the checker will say no, but never the reverse.
bool may_fit(Type wanted, Type offered) {
  if (!wanted || !offered) return !wanted && !offered;
  if (offered.kind() == TypeKind::Parameter) return true;
  if (offered.is_integer()) return wanted.is_integer();
  if (offered.is_sequence() ? !wanted.is_sequence() : wanted.kind() != offered.kind()) return false;
  if (offered.kind() == TypeKind::Data && &wanted.data() != &offered.data()) return false;
  return std::ranges::equal(wanted.arguments(), offered.arguments(), may_fit);
}

// No type, if it has no result.
Type result_of(const Module& module, const Item& item) {
  if (item.kind == Kind::GhostFn) return item.result_type;
  std::vector<Type> types;
  types.reserve(item.results.size());
  for (const Variable* result : item.results) types.push_back(result->type);
  if (types.size() > 1) return module.types().make(TypeKind::Tuple, std::move(types));
  return types.empty() ? Type() : types.front();
}

// The wanted item's parameters as a candidate's arguments, in the first order that may fit.
std::optional<std::string> arguments_for(const Item& wanted, const Item& candidate) {
  const auto passes = [&](std::size_t index, const Variable* taken) {
    const Variable& given = *wanted.parameters[index];
    return (given.holding == Holding::Lent) == (taken->holding == Holding::Lent) &&
           may_fit(given.type, taken->type);
  };
  std::vector<std::size_t> order(wanted.parameters.size());
  std::iota(order.begin(), order.end(), 0);
  while (!std::ranges::equal(order, candidate.parameters, passes)) {
    if (order.size() > kMostReordered || !std::ranges::next_permutation(order).found) {
      return std::nullopt;
    }
  }
  std::vector<std::string> arguments;
  for (const std::size_t index : order) {
    const Variable& given = *wanted.parameters[index];
    arguments.push_back((given.holding == Holding::Lent ? "&mut " : "") + infix_name(given.name));
  }
  return join(arguments, ", ");
}

// A module with no `use` outside std sees all that its manifest lists, and one would end that.
bool sees_unqualified(const Module& library) {
  const auto is_of_std = [](Term use) { return view::Use(use).names[0].text() == kStdPackage; };
  return !library.own_items().empty() &&
         std::ranges::all_of(view::uses_of(library.tree().root()), is_of_std);
}

// The paths of the modules that could be used, and that neither text uses.
std::vector<std::string> unused_modules(const Module& library, const Tree& query) {
  std::vector<std::string> paths;
  if (!sees_unqualified(library)) {
    for (const TreePtr& tree : library.used_trees()) paths.push_back(module_path(*tree));
  }
  for (const std::string& name : stems_in(data_path("library/std"), kInfixExtension)) {
    paths.push_back(fmt::format("{}.{}", kStdPackage, name));
  }
  for (const Tree* tree : {&library.written_tree(), &query}) {
    for (const Term use : view::uses_of(tree->root())) std::erase(paths, used_path(use));
  }
  return paths;
}

class InfixFitting {
 public:
  InfixFitting(const Session& session, const Module& library, const Tree& query)
      : session_(session), library_(library), query_(query), text_(library, query) {
    // Most candidates fail, and a full effort would dwell on each of those.
    session_.proving.effort = Effort::Quick;
    std::string all;
    for (const std::string& path : unused_modules(library, query)) {
      // The module's own name could be a variable's.
      const std::string alias = text_.fresh(fmt::format("module{}_", uses_.size()));
      all += uses_[path] = fmt::format("use {} as {};\n", path, alias);
    }
    Checked checked = check(is_lemma() ? "" : kAnyBody, all);
    if (!checked.module) {
      throw BadProgram(query.source()->name + " fails tier 0", std::move(checked.diagnostics));
    }
    survey_ = checked.module;
    wanted_ = survey_->find(text_.wanted_name());
  }

  json::object answer() const {
    const std::string_view name = view::Item(text_.wanted()).name.text();
    // An empty body would be tried by induction, which an `assert` is not.
    if (is_lemma() && faults_of(session_, check("assert true;", ""), wanted_->name).empty()) {
      json::object found = answer_to(name, {});
      found["note"] = "it is proved with no lemma: an `assert` will do";
      return found;
    }
    std::vector<json::object> verdicts;
    for (const Item& item : survey_->items()) {
      session_.stop_if_cancelled();
      if (auto verdict = judge(item)) verdicts.push_back(std::move(*verdict));
    }
    return answer_to(name, std::move(verdicts));
  }

 private:
  bool is_lemma() const { return text_.wanted().kind() == Kind::Lemma; }

  Checked check(std::string_view statements, std::string_view uses) const {
    Parsed parsed = session_.pipeline.get<Parser>().parse(
        source_spelt(query_.source()->name, text_.with_body(statements, uses), Spelling::Infix),
        Subset::Two);
    if (!parsed.tree) return {.diagnostics = std::move(parsed.diagnostics)};
    return session_.pipeline.get<Checker>().check(parsed.tree, library_.used_trees());
  }

  bool is_candidate(const Item& item) const {
    const bool runs = item.kind == Kind::Spec || (item.is_pure && !item.is_constant);
    const bool is_the_querys = item.origin == Origin::Own && library_.find(item.name) == nullptr;
    return (is_lemma() ? item.kind == Kind::Lemma : runs) && is_in_reach(item) && !is_the_querys &&
           may_fit(result_of(*survey_, *wanted_), result_of(*survey_, item));
  }

  // Nothing, if it is not worth a mention.
  std::optional<json::object> judge(const Item& item) const {
    const auto arguments = is_candidate(item) ? arguments_for(*wanted_, item) : std::nullopt;
    if (!arguments) return std::nullopt;
    const auto use = uses_.find(item.module);
    const bool is_unused = use != uses_.end();
    const bool is_bare = item.origin == Origin::Used && sees_unqualified(library_);
    const std::string callee =
        std::string(is_bare ? "" : item.qualifier()) + infix_name(item.short_name);
    const std::string call =
        fmt::format("{}{}({});", wanted_->results.empty() ? "" : "return ", callee, *arguments);
    const std::vector<std::string> faults =
        faults_of(session_, check(call, is_unused ? use->second : ""), wanted_->name);
    // Any lemma about as many integers has the types, so one that fails is no near miss.
    if (is_lemma() ? !faults.empty() : std::ranges::count(faults, "E-TYPE-001") != 0) {
      return std::nullopt;
    }

    const std::string name = is_unused ? name_once_used(item.module, item.short_name) : callee;
    json::object verdict = verdict_on(name, faults, /*is_identical=*/false);
    verdict["call"] = fmt::format("{}({})", name, *arguments);
    if (is_unused) verdict["use"] = use_line(item.module);
    if (item.is_extern) verdict["assumed"] = true;
    return verdict;
  }

  Session session_;
  const Module& library_;
  const Tree& query_;
  QueryText text_;
  std::map<std::string, std::string, std::less<>> uses_;  // a line for each unused module
  ModulePtr survey_;                                      // sees every candidate
  const Item* wanted_ = nullptr;
};

}  // namespace

json::object fit_infix(const Session& session, const Module& library, const Tree& query) {
  return InfixFitting(session, library, query).answer();
}

}  // namespace b17::agent
