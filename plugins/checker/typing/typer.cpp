#include "typing/typer.hpp"

#include <fmt/core.h>

#include <optional>

#include "b17/kit/analysis.hpp"
#include "typing/typing.hpp"

namespace b17::checker {
namespace {

void walk_item(const Item& item, const std::function<void(Term)>& visit) {
  walk(item.declaration, visit);
  if (item.def) walk(item.def, visit);
}

std::size_t terms_in(const Item& item) {
  std::size_t count = 0;
  walk_item(item, [&](Term) { ++count; });
  return count;
}

}  // namespace

Typer::Typer(Context& context, Item& item, Tree* own)
    : context_(context),
      rules_(context.rules),
      item_(item),
      own_(own),
      scope_(context, item),
      unknowns_(context, terms_in(item)) {}

void Typer::check() {
  read();
  scope_.report_shadowings();
  finish();
}

void Typer::read() {
  clauses();
  if (item_.body) {
    const InMode body(*this,
                      item_.kind == Kind::Spec || item_.is_pure ? Mode::Runtime : Mode::Ghost);
    may_look_back_ = true;
    if (item_.kind == Kind::GhostFn) {
      expect(view::Unary(item_.body).operand, item_.result_type);
    } else {
      block(item_.body, item_.body.operands());
    }
  }
}

void Typer::clauses() {
  for (const Variable* each : item_.parameters) scope_.introduce(*item_.variables[each->slot]);
  for (const Term clause : item_.preconditions) claim(clause);
  if (item_.panic_condition) claim(item_.panic_condition);
  if (item_.measure) measure(item_.measure);
  may_look_back_ = true;
  // A variable records one scope, and the spec's is the one to keep, so it comes last.
  if (!item_.promises.empty()) postconditions(item_.def, item_.promises);
  if (item_.cost) cost();
  if ((item_.promises.empty() && !item_.cost) || !item_.postconditions.empty()) {
    postconditions(item_.declaration, item_.postconditions);
  }
}

// Only `ensures` and `cost` can name the results. Without either they are in sight nowhere.
void Typer::postconditions(Term declaration, const std::vector<Term>& claims) {
  const Term ensures = declaration.find(Kind::Ensures);
  const Scope::Block results(scope_, ensures ? ensures : declaration);
  introduce_results(ensures ? ensures.head() : declaration);
  for (const Term clause : claims) claim(clause);
}

void Typer::introduce_results(Term after) {
  for (const Variable* result : item_.results) {
    std::optional<Reporter::Muted> second_time;
    if (result->scope) second_time.emplace(context_.reporter);
    scope_.introduce(*item_.variables[result->slot], after);
  }
}

void Typer::claim(Term term) {
  const InMode ghost(*this, Mode::Ghost);
  expect_bool(term);
}

void Typer::measure(Term term) {
  const InMode ghost(*this, Mode::Ghost);
  infer(term);
  const auto check_part = [this](Term part) {
    const Type type = type_of(part);
    if (is_invalid(type) || type.is_scalar() || type.is_sequence()) return;
    if (type.kind() == TypeKind::Data) return;
    error(part, kWrongType,
          fmt::format("{} is {}, which can't be a measure", quoted(part), quote(type)),
          "a measure's parts are integers, bools, sequences and data values");
  };
  later([=] {
    if (term.kind() != Kind::Tuple) return check_part(term);
    for (const Term part : term.operands()) check_part(part);
  });
}

void Typer::later(std::function<void()> check) { checks_.emplace_back(mode_, std::move(check)); }

void Typer::finish() {
  unknowns_.solve();
  for (const auto& variable : item_.variables) variable->type = unknowns_.resolve(variable->type);
  bool is_huge = false;
  walk_item(item_, [&](Term term) {
    Meaning& meaning = annotate(term);
    for (Type* type : {&meaning.type, &meaning.type_arguments}) {
      if (!*type) continue;
      *type = unknowns_.resolve(*type);
      is_huge = is_huge || (!type->arguments().empty() && context_.facts.is_huge(*type));
    }
  });
  // A check may leave another.
  while (!checks_.empty() && !unknowns_.is_exhausted()) {
    for (const auto& [mode, check] : std::exchange(checks_, {})) {
      mode_ = mode;
      check();
    }
  }
  if (unknowns_.is_exhausted()) {
    error(view::Item(item_.declaration).name, kWrongType,
          fmt::format("the types in `{}` grow too large to infer", item_.name),
          fmt::format("write the types of its variables, and nest no type more than {} deep",
                      kDeepestType));
  }
  if (is_huge && !unknowns_.is_exhausted()) {
    error(view::Item(item_.declaration).name, kWrongType,
          fmt::format("a type in `{}` has more than {} parts, written out in full", item_.name,
                      kMostParts),
          "keep such values in a vector or a recursive data type");
  }
  if (!context_.reporter.failed()) report_unexplained();
}

// A check passes over an invalid type as reported already. One that has flowed back into its own
// operands, as in `v.push(v[0] + [1])`, has not been.
void Typer::report_unexplained() {
  Term last;
  walk_item(item_, [&](Term term) {
    const Type type = annotate(term).type;
    if (type && is_invalid(type) && (!last || is_expression(term.kind()))) last = term;
  });
  if (!last) return;
  error(last, kWrongType, fmt::format("no type suits all the uses of {}", quoted(last)),
        "write the type of the variable that it comes from, to see which use is wrong");
}

void evaluate_constants(Context& context, const std::vector<Group>& groups) {
  for (const Group& group : groups) {
    for (Item* item : group.members) {
      if (!item->is_constant || !item->body) continue;
      item->constant = constant_value(context.module, view::Unary(item->body).operand);
    }
  }
}

}  // namespace b17::checker
