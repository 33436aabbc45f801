// The search by contract, in a module of S-expressions.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_set>
#include <utility>

#include "b17/kit/item_builder.hpp"
#include "b17/kit/variants.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "search/methods.hpp"

namespace b17::agent {
namespace {

Terms items_of(const Tree& tree) { return view::Module(tree.root()).items; }

Term only_spec(const Tree& query) {
  std::vector<Term> specs;
  for (const Term item : items_of(query)) {
    if (item.kind() == Kind::Spec) specs.push_back(item);
  }
  if (specs.size() == 1) return specs.front();
  throw UsageError(fmt::format("{} has {}; a query holds exactly one", query.source()->name,
                               count_of(specs.size(), "spec")));
}

bool is_definition(Term item) { return item.kind() == Kind::GhostFn || item.kind() == Kind::Data; }

bool has_same_types(const std::vector<const Variable*>& left,
                    const std::vector<const Variable*>& right) {
  const auto type_text = [](const Variable* variable) { return print(variable->type); };
  return std::ranges::equal(left, right, {}, type_text, type_text);
}

// The wanted spec among the library's ghost-fns and data types, with its own beside them.
class Fitting {
 public:
  Fitting(const Session& session, const Module& library, const Tree& query)
      : session_(session), library_(library), query_(query) {
    const Term spec = only_spec(query);
    const std::unordered_set<Term> shared = choose_names(spec);
    items_ = build::copy_each(view::uses_of(library.tree().root()));
    for (const Term item : items_of(library.tree())) {
      if (is_definition(item)) items_.push_back(build::copy(item));
    }
    const auto rename = [this](Term term) {
      const std::optional<std::string> name = new_name(term);
      return name ? build::renamed(term, *name) : build::Node();
    };
    for (const Term item : items_of(query)) {
      if (item == spec || (is_definition(item) && !shared.contains(item))) {
        items_.push_back(build::copy(item, rename));
      }
    }
    Checked checked = check(items_);
    if (!checked.module) {
      throw BadProgram(query.source()->name + " fails tier 0", std::move(checked.diagnostics));
    }
    module_ = checked.module;
    const Term name = view::Item(spec).name;
    wanted_ = module_->find(new_name(name).value_or(std::string(name.text())));
  }

  bool fits(const Item& candidate) const {
    return has_same_types(wanted_->parameters, candidate.parameters) &&
           has_same_types(wanted_->results, candidate.results);
  }

  json::object judge(const Item& candidate) const {
    const bool identical = candidate.spec_hash == wanted_->spec_hash;
    const std::vector<std::string> faults =
        identical ? std::vector<std::string>() : call(candidate);
    return verdict_on(candidate.written_name, faults, identical);
  }

 private:
  std::string fresh(std::string name) const {
    const auto occurs = [&](const Tree& tree) {
      return tree.source()->text.find(name) != std::string::npos;
    };
    while (occurs(library_.tree()) || occurs(query_)) name += "_";
    return name;
  }

  bool library_has(Term item) const {
    const std::string_view name = view::Item(item).name.text();
    const Item* own = item.kind() == Kind::Data ? library_.find_data(name) : library_.find(name);
    bool uses_renamed = false;
    walk(item, [&](Term term) { uses_renamed = uses_renamed || new_name(term); });
    return own != nullptr && !uses_renamed && print(own->declaration) == print(item);
  }

  // Renames what the query declares and the library has too. Gives the definitions that both share.
  std::unordered_set<Term> choose_names(Term spec) {
    const auto rename = [this](Term name) {
      const std::string old(name.text());
      return library_.find(old) != nullptr && names_.emplace(old, fresh(old + "_wanted")).second;
    };
    rename(view::Item(spec).name);
    walk(spec, [&](Term term) {
      if (term.kind() == Kind::Binding) rename(view::Binding(term).name);
    });
    std::unordered_set<Term> shared;
    // A ghost-fn that reads the same still differs once one that it mentions does.
    for (bool settled = false; !settled;) {
      settled = true;
      shared.clear();
      for (const Term item : items_of(query_)) {
        if (is_definition(item) && library_has(item)) {
          shared.insert(item);
        } else if (item.kind() == Kind::GhostFn && rename(view::Item(item).name)) {
          settled = false;
        }
      }
    }
    return shared;
  }

  std::optional<std::string> new_name(Term term) const {
    if (term.kind() != Kind::Name && term.kind() != Kind::Variable) return std::nullopt;
    // Types and fields have names of their own.
    const Kind parent = term.parent().kind();
    const bool is_field =
        term.kind() == Kind::Name && (parent == Kind::Field || term.item().kind() == Kind::Data);
    if (is_field || parent == Kind::AppliedType) return std::nullopt;
    const auto found = names_.find(term.text());
    return found == names_.end() ? std::nullopt : std::optional(found->second);
  }

  Checked check(build::Nodes items) const {
    const build::Node header = build::copy(view::Module(library_.tree().root()).header);
    return check_built(session_.pipeline, library_,
                       build::module("search", header, std::move(items)));
  }

  build::Node forwarding_def(const Item& candidate) const {
    build::Nodes arguments;
    for (const Variable* parameter : wanted_->parameters) {
      arguments.push_back(build::argument(*parameter));
    }
    build::Nodes bindings;
    build::Nodes results;
    for (const Variable* result : wanted_->results) {
      bindings.push_back(build::binding(result->name, build::type(result->type)));
      results.push_back(build::variable(result->name));
    }
    return build::def(wanted_->name, {build::call(candidate.written_name, arguments, bindings),
                                      build::form(Kind::Return, results)});
  }

  std::vector<std::string> call(const Item& candidate) const {
    build::Nodes items = items_;
    if (candidate.origin == Origin::Own) items.push_back(build::copy(candidate.declaration));
    items.push_back(forwarding_def(candidate));
    return faults_of(session_, check(std::move(items)), wanted_->name);
  }

  const Session& session_;
  const Module& library_;
  const Tree& query_;
  std::map<std::string, std::string, std::less<>> names_;
  build::Nodes items_;
  ModulePtr module_;
  const Item* wanted_ = nullptr;
};

}  // namespace

json::object fit_s_expression(const Session& session, const Module& library, const Tree& query) {
  const Fitting fitting(session, library, query);
  std::vector<json::object> verdicts;
  for (const Item& item : library.items()) {
    if (item.kind == Kind::Spec && is_in_reach(item) && fitting.fits(item)) {
      verdicts.push_back(fitting.judge(item));
    }
  }
  return answer_to(view::Item(only_spec(query)).name.text(), std::move(verdicts));
}

}  // namespace b17::agent
