#include "names/scope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include "b17/views.hpp"
#include "types/written_types.hpp"

namespace b17::checker {
namespace {

std::string_view role_name(Variable::Role role) {
  switch (role) {
    case Variable::Role::Parameter:
      return "a parameter";
    case Variable::Role::Result:
      return "a result";
    case Variable::Role::Pattern:
      return "a pattern name";
    case Variable::Role::Binder:
      return "a binder";
    case Variable::Role::Local:
      break;
  }
  return "a local";
}

// Whether the name is a value by itself, as a variable's is.
bool stands_alone(const Declared& declared) {
  if (declared.item == nullptr || declared.gives_way()) return false;
  return declared.item->kind == Kind::Data || declared.item->is_constant;
}

// Records that a variable is in sight in `block`, from the end of `after` on.
void record_scope(Variable& variable, Term block, Term after) {
  variable.scope = block;
  if (after == block) {
    variable.scope_start = static_cast<std::uint32_t>(block.size());
    return;
  }
  Term child = after;
  while (child.parent() != block) child = child.parent();
  // The names of an `obtain` are in sight in the rest of that statement too.
  const std::size_t start = child.index_in_parent() + (child == after ? 1 : 0);
  variable.scope_start = static_cast<std::uint32_t>(start);
}

Splice renamed(const Module& module, const Variable& variable, std::string_view fresh) {
  std::set<std::uint32_t> starts;
  walk(variable.scope, [&](Term term) {
    if (module.meaning(term).variable == &variable && term.written() == variable.name)
      starts.insert(term.span().begin);
  });
  const std::string_view source = variable.declaration.tree().source()->text;
  Splice splice{variable.declaration.span().begin, variable.declaration.span().begin, ""};
  for (const std::uint32_t start : starts) {
    if (start < splice.end) continue;
    splice.text.append(source.substr(splice.end, start - splice.end)).append(fresh);
    splice.end = static_cast<std::uint32_t>(start + variable.name.size());
  }
  return splice;
}

}  // namespace

Variable& add_variable(Module& module, Item& item, Term name, Type type, Variable::Role role,
                       Mode mode) {
  const auto slot = static_cast<std::uint32_t>(item.variables.size());
  Variable& variable = *item.variables.emplace_back(std::make_unique<Variable>());
  variable = {.name = name.text(),
              .declaration = name,
              .type = type,
              .role = role,
              .ghost = mode == Mode::Ghost,
              .slot = slot};
  module.annotate(name) = {.type = type, .variable = &variable};
  return variable;
}

void Scope::introduce(Variable& variable, Term after) {
  // It binds nothing.
  if (variable.name == "_")
    return record_scope(variable, variable.declaration, variable.declaration);
  const bool frozen = !may_use(variable.declaration, Feature::Control);
  if (!frozen && !QualifiedName(variable.name).qualifier.empty()) {
    context_.reporter.error(variable.declaration, kBadName, "a variable's name has no `.`",
                            "choose a plain name, or put a constructor in parentheses");
  }
  const Variable* visible = find(variable.name);
  const Variable* earlier = visible;
  const bool is_binder = variable.role == Variable::Role::Binder;
  if (!is_binder && variable.role != Variable::Role::Result) {
    const auto [local, added] = locals_.emplace(variable.name, &variable);
    if (!added && frozen) earlier = local->second;
  }

  if (earlier != nullptr && !frozen && variable.role != Variable::Role::Result) {
    shadowings_.emplace_back(&variable, earlier);
  } else if (earlier != nullptr) {
    report_repeat(variable, *earlier);
  } else if (item_.origin == Origin::Own) {
    // A used module can't know the names in the modules that are used beside it.
    const Declared* declared = context_.names.find_value(variable.name);
    const bool is_implicit = variable.role == Variable::Role::Result && variable.name == "result";
    if (declared != nullptr && (frozen || (stands_alone(*declared) && !is_implicit))) {
      context_.names.report_clash(variable.declaration, *declared);
    }
  }
  if (visible != nullptr && !is_binder && frozen) {
    // The name keeps its earlier meaning, so this variable is in sight nowhere.
    record_scope(variable, variable.declaration, variable.declaration);
    return;
  }
  if (block_) record_scope(variable, block_, after);
  bound_.push_back({variable.name, visible});
  visible_[variable.name] = &variable;
}

Variable& Scope::declare(Term name, Type type, Variable::Role role, Mode mode, Term after) {
  Variable& variable = add_variable(context_.module, item_, name, type, role, mode);
  introduce(variable, after);
  return variable;
}

void Scope::declare_exact(Term bindings, Variable::Role role) {
  for (const Term binding : bindings.children()) {
    const view::Binding parts(binding);
    declare(parts.name, resolve_type(context_, parts.type, TypeUse::Binder), role, Mode::Ghost,
            bindings);
  }
}

void Scope::unbind_down_to(std::size_t depth) {
  for (; bound_.size() > depth; bound_.pop_back()) {
    visible_.find(bound_.back().name)->second = bound_.back().shadowed;
  }
}

const Variable* Scope::find(std::string_view name) const {
  const auto entry = visible_.find(name);
  return entry == visible_.end() ? nullptr : entry->second;
}

const Variable* Scope::resolve(Term use) {
  if (const Variable* variable = find(use.text())) {
    context_.module.annotate(use) = {.type = variable->type, .variable = variable};
    return variable;
  }
  const Declared* declared = context_.names.find_value(use.text());
  if (declared == nullptr || declared->gives_way() ||
      (may_use(use, Feature::Control) && locals_.contains(use.text()))) {
    report_unknown(use);
  } else if (!declared->clashes && is_infix(use)) {
    context_.reporter.error(
        use, kWrongType, fmt::format("{} is {}, not a value", quoted(use), declared->what()),
        fmt::format("call it, as in `{}(...)`; functions can't be passed around", use.text()));
  } else if (!declared->clashes) {
    const bool called = declared->item->kind == Kind::Spec || declared->item->kind == Kind::Lemma;
    const std::string form = fmt::format("({}{}", called ? "call " : "", use.text());
    Diagnostic& diagnostic = context_.reporter.error(
        use, kWrongType, fmt::format("{} is {}, not a value", quoted(use), declared->what()),
        fmt::format("write `{} ...)`, in parentheses even with no arguments", form));
    if (!called) diagnostic.suggestions.push_back(replacing(use, form + ")"));
  }
  return nullptr;
}

void Scope::report_repeat(const Variable& variable, const Variable& earlier) {
  const Term name = variable.declaration;
  context_.reporter.error(
      name, kBadName,
      fmt::format("{} is already {}, on {}", quoted(name), role_name(earlier.role),
                  line_of(earlier.declaration, name)),
      find(variable.name) != nullptr
          ? "choose another name: nothing shadows"
          : "choose another name: locals and pattern names differ across a whole item, even in "
            "separate blocks and arms");
}

// The repair renames the variable, which takes all of its uses.
void Scope::report_shadowings() {
  constexpr std::size_t kMostRepaired = 20;
  std::size_t number = 1;
  for (const auto& [variable, earlier] : shadowings_) {
    const Term name = variable->declaration;
    Diagnostic& diagnostic = context_.reporter.error(
        name, kBadName,
        fmt::format("{} is already {}, on {}", quoted(name), role_name(earlier->role),
                    line_of(earlier->declaration, name)),
        "choose another name: nothing shadows");
    if (!variable->scope || number > kMostRepaired) continue;
    std::string fresh;
    do {
      fresh = fmt::format("{}{}", variable->name, ++number);
    } while (locals_.contains(fresh) || context_.names.find_value(fresh) != nullptr);
    diagnostic.suggestions.push_back(renamed(context_.module, *variable, fresh));
  }
}

void Scope::report_unknown(Term use) {
  const auto same_name = [&](const Variable* result) { return result->name == use.text(); };
  if (const auto local = locals_.find(use.text()); local != locals_.end()) {
    context_.reporter.error(
        use, kBadName,
        fmt::format("{} is out of scope: the block or arm that binds it on {} "
                    "has ended",
                    quoted(use), line_of(local->second->declaration, use)),
        may_use(use, Feature::Control) && local->second->scope &&
                local->second->scope.kind() == Kind::ForEach
            ? "a loop's element has no value in its clauses or after it: use its index, as in `for "
              "i, x in s`"
            : fmt::format("declare it before that block, with `{}` if the block sets it",
                          spelt(use, "var", "let-mut")));
  } else if (std::ranges::any_of(item_.results, same_name)) {
    Diagnostic& diagnostic = context_.reporter.error(
        use, kBadName, fmt::format("only `ensures` can name the result {}", quoted(use)),
        "in a def, bind a local and give it to `return`");
    // Dafny's way is to assign to it.
    if (const Term write = use.parent(); is_infix(use) && write.kind() == Kind::Set &&
                                         write[1] == use && write.parent() == item_.body) {
      diagnostic.suggestions.push_back({use.span().begin, use.span().begin, "var "});
    }
  } else if (!context_.names.explain_unknown(Sort::Value, use)) {
    context_.reporter.unknown_name(use, kBadName,
                                   fmt::format("there is no variable {}", quoted(use)),
                                   "bind it before this use, or make it a parameter", [&] {
                                     NameList names;
                                     for (const Bound& bound : bound_) names.push_back(bound.name);
                                     return names;
                                   });
  }
}

}  // namespace b17::checker
