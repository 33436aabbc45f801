// Statements, but for those that write.
#include <fmt/core.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "b17/support/text.hpp"
#include "typing/advice.hpp"
#include "typing/typer.hpp"

namespace b17::checker {

void Typer::block(Term owner, Terms statements) {
  const Scope::Block inner(scope_, owner);
  for (const Term term : statements) statement(term);
}

void Typer::statement(Term term) {
  const World world = describe(term.kind()).world;
  std::optional<Reporter::Muted> muted;
  // Its names are bound all the same, so that their uses aren't blamed.
  if (in_ghost() && world == World::Runtime) {
    report_runtime_statement(term);
    muted.emplace(context_.reporter);
  }
  const std::size_t earlier_checks = checks_.size();
  const InMode its_own(*this, world == World::Ghost ? Mode::Ghost : mode_);
  statement_form(term);
  if (muted) checks_.resize(earlier_checks);
}

void Typer::statement_form(Term term) {
  switch (as_statement(term.kind())) {
    using enum StatementKind;
    case Let:
    case LetMut:
    case GhostLet:
    case GhostLetMut:
    case Unpack:
    case GhostUnpack:
      return let(term);
    case LetCall:
    case LetMutCall:
      return let_results(term);
    case Call:
      if (const Item* callee = call(term); callee != nullptr && !callee->results.empty()) {
        error(term, kWrongType,
              fmt::format("`{}` has results, which this call doesn't bind", callee->name),
              "bind them with `let`, or drop them with `(do (NAME ...))`");
      }
      return;
    case Do:
      infer(term.back());
      return;
    case Set:
    case GhostSet:
    case SetIdx:
    case Push:
    case Swap:
    case Reserve:
      write(term);
      return;
    case IfStmt:
    case GhostIf:
      return conditional(term);
    case Block:
      return block(term, term.operands());
    case While:
    case For:
    case ForEach:
      return loop(term);
    case MatchStmt:
      return for_each_arm(term, [&](Term body) { statement(body); });
    case Return:
      return return_values(term);
    case Break:
    case Continue:
    case Panic:
      return;
    case Print:
      expect(term.back(), rules_.integer(Mode::Runtime));
      return;
    case Assert:
      return claim(term.back());
    case AssertBy:
      return assert_by(term);
    case Reveal:
      return reveal(term);
    case ForallStmt: {
      const view::ForallStmt parts(term);
      const Scope::Block inner(scope_, term);
      declare_binders(parts.bindings, Variable::Role::Binder);
      if (parts.guard) claim(parts.guard);
      call(parts.call);
      return;
    }
    case Obtain:
      declare_binders(view::Quantifier(term).bindings, Variable::Role::Local);
      return claim(view::Quantifier(term).body);
  }
}

void Typer::report_runtime_statement(Term term) {
  const Term form = term.kind() == Kind::Do ? term.back() : term;
  Diagnostic& diagnostic =
      error(term, kRuntimeInLemma,
            fmt::format("ghost code never runs, so it can't use {}", name_of_form(form)),
            "a lemma, a `ghost if` and a `by` block hold only ghost statements, lemma calls, "
            "branches and loops");
  if (form.kind() == Kind::Apply) {
    diagnostic.message = fmt::format("{} is no lemma, so ghost code can't call it as a statement",
                                     name_of_form(form));
    diagnostic.help = "bind its value with `let`, or claim something about it with `assert`";
  } else if (!is_infix(term) &&
             is_one_of(term.kind(), Kind::Let, Kind::LetMut, Kind::Set, Kind::Unpack)) {
    const std::string word = fmt::format("ghost-{}", keyword(term.kind()));
    diagnostic.help = fmt::format("write `{}`", word);
    diagnostic.suggestions.push_back(replacing(term.head(), word));
  }
}

void Typer::conditional(Term term) {
  const view::If parts(term);
  expect_bool(parts.condition);
  const Term outer = ghost_block_;
  if (term.kind() == Kind::GhostIf) ghost_block_ = term;
  for (const Term branch : {parts.then, parts.otherwise}) {
    const Scope::Block inner(scope_, branch);
    statement(branch);
  }
  ghost_block_ = outer;
}

void Typer::assert_by(Term term) {
  const view::AssertBy parts(term);
  claim(parts.claim);
  const Term outer = std::exchange(ghost_block_, term);
  block(term, parts.proof);
  ghost_block_ = outer;
}

// The type of what a `let` binds.
Type Typer::bound_value(Term written, Term value, bool is_mutable) {
  if (written.kind() != Kind::InferredType) {
    const Type type = written_type(written);
    // A borrow in a variable of a borrow's type is one mistake.
    const bool borrows = is_one_of(value.kind(), Kind::Borrow, Kind::Lend);
    is_invalid(type) && borrows ? salvage(value.operands()) : void(expect(value, type));
    return type;
  }
  infer(value);
  Type type = stored(value);
  if (in_ghost() && is_mutable) {
    // It takes the least type that holds all that is ever put in it.
    type = type.is_sequence() ? sequence_of(unknowns_.fresh(mode_)) : unknowns_.fresh(mode_);
    unknowns_.name(type);
    flow(value, type, Relation::Subtype);
  }
  return annotate(written).type = type;
}

void Typer::let(Term term) {
  if (is_one_of(term.kind(), Kind::Unpack, Kind::GhostUnpack)) {
    const view::Unpack parts(term);
    const Type type = bound_value(parts.type, parts.value, parts.is_mutable);
    bind_pattern(parts.pattern, type, Variable::Role::Local, parts.is_mutable, term);
    return require_cover(term, {parts.pattern});
  }
  const view::Let parts(term);
  const Type type = bound_value(parts.type, parts.value, parts.is_mutable);
  bind_pattern(parts.name, type, Variable::Role::Local, parts.is_mutable, term);
}

void Typer::let_results(Term term) {
  const view::LetCall parts(term);
  const Terms bindings = parts.bindings.children();
  const Item* callee = call(parts.call);
  const bool agrees = callee != nullptr && callee->results.size() == bindings.size();
  if (callee != nullptr && !agrees) {
    context_.reporter.wrong_count(term,
                                  fmt::format("a call of `{}` binds {}", callee->name,
                                              count_of(callee->results.size(), "result")),
                                  bindings.size(), "bind one name for each result");
  }
  const Type results = agrees ? type_of(parts.call) : invalid();
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    const Term written = view::Binding(bindings[i]).type;
    const Type result =
        bindings.size() == 1 || is_invalid(results) ? results : results.arguments()[i];
    const Type type = written.kind() == Kind::InferredType ? result : written_type(written);
    annotate(written).type = type;
    unknowns_.relate(result, type, Relation::Same);
    later([=, this] {
      const Type final = unknowns_.resolve(result);
      if (rules_.fits(final, unknowns_.resolve(type), Mode::Runtime)) return;
      error(written, kWrongType,
            fmt::format("this result is {}, not {}", quote(final), quoted(written)),
            fmt::format("bind it as {}", quote(final)));
    });
    bind_pattern(view::Binding(bindings[i]).name, type, Variable::Role::Local, parts.is_mutable,
                 term);
  }
}

void Typer::loop(Term term) {
  const Loop parts(term);
  const Scope::Block with_index(scope_, term);
  Type element;
  if (parts.condition) {
    expect_bool(parts.condition);
  } else if (term.kind() == Kind::For) {
    bind_pattern(parts.index, range(parts.source), Variable::Role::Local, false, parts.source);
  } else {
    infer(parts.source);
    element = element_of(parts.source);
    bind_pattern(parts.index, rules_.integer(mode_), Variable::Role::Local, false, parts.source);
  }
  // The body comes first, since it says more about the types of variables than the clauses do.
  {
    const Scope::Block with_element(scope_, term);
    const Term last_clause = term[term.size() - parts.body.size() - 1];
    if (element) bind_pattern(parts.element, element, Variable::Role::Local, false, last_clause);
    for (const Term each : parts.body) statement(each);
  }
  const bool is_closed = parts.source && parts.source.kind() == Kind::ClosedRange;
  closed_index_ = is_closed ? annotate(parts.index).variable : nullptr;
  for (const Term invariant : parts.invariants) claim(invariant);
  if (parts.measure) measure(parts.measure);
  closed_index_ = nullptr;
}

void Typer::return_values(Term term) {
  const Terms values = term.operands();
  std::vector<Type> wanted;
  wanted.reserve(item_.results.size());
  for (const Variable* result : item_.results) wanted.push_back(result->type);
  // Several results and one tuple serve for each other.
  if (values.size() == 1 && wanted.size() > 1) {
    wanted = {rules_.make(TypeKind::Tuple, wanted)};
  } else if (values.size() > 1 && wanted.size() == 1 && wanted.front().kind() == TypeKind::Tuple) {
    wanted = wanted.front().arguments();
  }
  // In a def, any `return` from ghost code is reported with the other jumps.
  if (in_ghost() && item_.kind == Kind::Spec) {
    for (const Term value : values) infer(value);
    return;
  }
  if (values.size() == wanted.size()) {
    for (std::size_t i = 0; i < values.size(); ++i) expect(values[i], wanted[i]);
    return;
  }
  if (item_.kind == Kind::Lemma) {
    error(term, kRuntimeInLemma, "a lemma returns no values",
          "leave them out; state what it shows in `ensures`");
  } else {
    context_.reporter.wrong_count(
        term, fmt::format("`{}` returns {}", item_.name, count_of(wanted.size(), "value")),
        values.size(), "give one value for each result, or change the results that are declared");
  }
  salvage(values);
}

void Typer::reveal(Term term) {
  for (const Term name : term.operands()) {
    const Declared* declared = callee_named(name);
    if (declared == nullptr) continue;
    if (declared->item->kind == Kind::GhostFn && declared->item->is_opaque) {
      if (is_trial_ || context_.names.can_reveal(*declared->item, name))
        annotate(name).item = declared->item;
    } else {
      error(name, kWrongType,
            fmt::format("{} is no opaque function, so there is nothing to reveal", quoted(name)),
            "remove this, or mark a ghost or pure function `opaque`");
    }
  }
}

}  // namespace b17::checker
