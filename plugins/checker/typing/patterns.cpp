// Patterns, and the arms of a `match`.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "b17/support/text.hpp"
#include "typing/advice.hpp"
#include "typing/coverage.hpp"
#include "typing/typer.hpp"

namespace b17::checker {

// Its names come into sight from the end of `after`. A pattern at fault gets the type Invalid.
void Typer::bind_pattern(Term pattern, Type type, Variable::Role role, bool is_mutable,
                         Term after) {
  annotate(pattern).type = type;
  const Kind kind = pattern.kind();
  if (kind == Kind::Name) {
    unknowns_.name(type);
    if (role == Variable::Role::Pattern) later([=, this] { check_binds_on_purpose(pattern); });
    scope_.declare(pattern, type, role, mode_, after).is_mutable = is_mutable;
  } else if (kind == Kind::Integer) {
    unknowns_.shape_like(type, rules_.integer(mode_));
    unknowns_.is_integer(type) ? void(literal(pattern, type)) : report_pattern(pattern, type);
  } else if (is_one_of(kind, Kind::True, Kind::False)) {
    unknowns_.shape_like(type, rules_.boolean());
    if (unknowns_.find(type) != rules_.boolean()) report_pattern(pattern, type);
  } else if (kind != Kind::Wildcard) {
    const Terms parts = view::Pattern(pattern).names;
    const std::optional<std::vector<Type>> types = pattern_parts(pattern, type);
    if (!types) annotate(pattern).type = invalid();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      bind_pattern(parts[i], types ? (*types)[i] : invalid(), role, is_mutable, after);
    }
  }
}

// Another module's constructor that lacks its qualifier would be a variable, and match anything.
void Typer::check_binds_on_purpose(Term name) {
  const Type type = type_of(name);
  if (type.kind() != TypeKind::Data) return;
  const DataFacts& facts = context_.facts.of(type.data());
  const auto found = facts.constructors.find(name.text());
  if (found == facts.constructors.end() || !type.data().constructors[found->second].fields.empty())
    return;
  if (facts.item->module.empty() || facts.item->is_opaque ||
      &type.data().declaration.tree() == &name.tree())
    return;
  context_.names.report_unqualified(name, *facts.item);
}

std::optional<std::vector<Type>> Typer::pattern_parts(Term pattern, Type type) {
  const auto [head, parts] = view::Pattern(pattern);
  if (pattern.kind() == Kind::TuplePattern) {
    unknowns_.shape_like(type,
                         rules_.make(TypeKind::Tuple, std::vector(parts.size(), rules_.boolean())));
    type = unknowns_.find(type);
    if (type.kind() == TypeKind::Tuple && type.arguments().size() == parts.size())
      return type.arguments();
    report_pattern(pattern, type);
    return std::nullopt;
  }
  if (const Declared* declared = context_.names.find_value(head.text());
      declared != nullptr && declared->item != nullptr && declared->item->is_constant) {
    error(head, kWrongType, fmt::format("{} is a constant, which can't be a pattern", quoted(head)),
          "compare with it in an `if`, or write its value; a new variable needs another name");
    return std::nullopt;
  }
  const DataConstructor* constructor = constructor_in(pattern, head, type);
  if (constructor == nullptr) return std::nullopt;
  if (constructor->fields.size() != parts.size()) {
    context_.reporter.wrong_count(
        pattern,
        fmt::format("{} has {}", quoted(head), count_of(constructor->fields.size(), "field")),
        parts.size(),
        fmt::format("write `{}`, with `_` for a field that goes unused",
                    shape_of(*constructor, head)));
    return std::nullopt;
  }
  std::vector<Type> types;
  types.reserve(parts.size());
  for (const DataField& field : constructor->fields) {
    types.push_back(unknowns_.substitute(field.type, unknowns_.find(type).arguments()));
  }
  return types;
}

void Typer::report_pattern(Term pattern, Type type) {
  annotate(pattern).type = invalid();
  later([=, this] {
    const Type final = unknowns_.resolve(type);
    if (is_invalid(final)) return;
    error(pattern, kWrongType,
          fmt::format("the pattern {} can't match {}", quoted(pattern), quote(final)),
          final.kind() == TypeKind::Data
              ? fmt::format("its constructors are {}", shapes_of(final.data(), pattern))
              : "write a pattern of that type, a name or `_`");
  });
}

// Checks the subject and the patterns, and runs `check_arm` in each arm's scope.
void Typer::for_each_arm(Term match, const std::function<void(Term)>& check_arm) {
  const view::Match parts(match);
  infer(parts.subject);
  Type subject = in_ghost() ? stored(parts.subject) : type_of(parts.subject);
  std::vector<Term> patterns;
  for (const Term arm : parts.arms) {
    const auto [pattern, body] = view::Case(arm);
    const Scope::Block block(scope_, arm);
    bind_pattern(pattern, subject, Variable::Role::Pattern, false, pattern);
    // Arms that all miss the subject's type are one mistake.
    if (is_invalid(type_of(pattern))) subject = invalid();
    patterns.push_back(pattern);
    check_arm(body);
  }
  require_cover(match, std::move(patterns));
}

void Typer::require_cover(Term form, std::vector<Term> patterns) {
  later([=, this, patterns = std::move(patterns)] {
    bool sound = true;
    for (const Term pattern : patterns) {
      walk(pattern, [&](Term part) {
        const Type type = annotate(part).type;
        sound = sound && !(type && is_invalid(type));
      });
    }
    if (!sound) return;
    const Coverage coverage = coverage_of(context_.module, patterns);
    if (coverage.gave_up) {
      error(form, kWrongType,
            "these patterns are too intricate to tell whether they cover every value",
            "match one part at a time, or end with an arm for `_`");
    } else if (!coverage.missing.empty() && is_one_of(form.kind(), Kind::Match, Kind::MatchStmt)) {
      error(form, kWrongType, fmt::format("this `match` has no arm for `{}`", coverage.missing),
            "add that arm, or end with one for `_`");
    } else if (!coverage.missing.empty()) {
      error(patterns.front(), kWrongType,
            fmt::format("this pattern must match every value, but misses `{}`", coverage.missing),
            "use `match`, with an arm for each case");
    }
  });
}

}  // namespace b17::checker
