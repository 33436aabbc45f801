// Statements: the paths that they make, and the names that they bind.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"
#include "flow/owners.hpp"

namespace b17::checker::flow {

// A `match` reads a `&mut` parameter in place unless an arm moves one of its parts, which a first,
// silent walk finds out.
void check_owners(Context& context, Item& item, bool is_well_typed) {
  TakenApart taken_apart;
  if (std::ranges::count(item.parameters, Holding::Lent, &Variable::holding) != 0) {
    const Reporter::Muted muted(context.reporter);
    taken_apart = Owners(context, item, {}, is_well_typed).run();
  }
  Owners(context, item, taken_apart, is_well_typed).run();
}

TakenApart Owners::run() {
  if (item_.is_pure) {
    take(view::Unary(item_.body).operand);
  } else if (block(item_.body.operands())) {
    ledger_.leave(item_.body);
  }
  return std::move(wanted_);
}

bool Owners::block(Terms statements) {
  const bool was_reachable = is_reachable_;
  const std::size_t borrows = ledger_.borrow_count();
  bool reaches_end = true;
  for (const Term term : statements) {
    const Moves::Mark before = ledger_.moves().mark();
    reaches_end = statement(term) && reaches_end;
    if (reaches_end) continue;
    // Unreachable code is checked against the moves from before the exit.
    ledger_.moves().rewind(before);
    is_reachable_ = false;
  }
  ledger_.end_borrows(borrows);
  is_reachable_ = was_reachable;
  return reaches_end;
}

bool Owners::statement(Term term) {
  switch (as_statement(term.kind())) {
    using enum StatementKind;
    case Let:
    case LetMut:
      take(view::Let(term).value);
      bind(view::Let(term).name, {});
      break;
    case LetCall:
    case LetMutCall:
      call(view::LetCall(term).call);
      for (const Term binding : view::LetCall(term).bindings.children()) {
        bind(view::Binding(binding).name, {});
      }
      break;
    case Unpack:
      bind(view::Unpack(term).pattern, open(term, view::Unpack(term).value));
      break;
    case Call:
      call(term);
      break;
    case Set:
    case SetIdx:
    case Push:
    case Swap:
    case Reserve:
      write(term);
      break;
    case IfStmt:
      take(view::If(term).condition);
      return branches(term.children(2), [&](Term body) { return statement(body); });
    case MatchStmt:
      return match(term);
    case Block:
      return block(term.operands());
    case While:
    case For:
    case ForEach:
      loop(term);
      break;
    case Break:
      if (is_reachable_) ledger_.exit_loop();
      break;
    case Continue:
      if (is_reachable_) ledger_.repeat();
      break;
    case Return:
      take_all(term.operands());
      if (is_reachable_) ledger_.leave(term);
      break;
    case Do:
    case Print:
      take(view::Unary(term).operand);
      break;
    // After a panic nobody can see what was lent.
    case Panic:
      break;
    // Ghost code moves nothing, and never jumps out.
    case Assert:
    case GhostLet:
    case GhostLetMut:
    case GhostUnpack:
    case GhostSet:
    case GhostIf:
    case AssertBy:
    case Reveal:
    case ForallStmt:
    case Obtain:
      return true;
  }
  return falls_through(term);
}

bool Owners::branches(Terms bodies, const std::function<bool(Term)>& branch) {
  std::vector<Moves::Changes> paths;
  for (const Term body : bodies) {
    const Moves::Mark before = ledger_.moves().mark();
    const std::size_t borrows = ledger_.borrow_count();
    const bool reaches_end = branch(body);
    ledger_.end_borrows(borrows);
    Moves::Changes changes = ledger_.moves().rewind(before);
    if (reaches_end) paths.push_back(std::move(changes));
  }
  ledger_.moves().merge(paths);
  return !paths.empty();
}

// The statement or the expression.
bool Owners::match(Term term) {
  const view::Match parts(term);
  const std::optional<Source> source = open(term, parts.subject);
  return branches(parts.arms, [&](Term arm) {
    const view::Case each(arm);
    bind(each.pattern, source);
    if (term.kind() == Kind::MatchStmt) return statement(each.body);
    take(each.body);
    return true;
  });
}

void Owners::loop(Term term) {
  const Loop parts(term);
  const std::size_t borrows = ledger_.borrow_count();
  std::optional<Source> source;
  if (term.kind() == Kind::For) take_all(parts.source.operands());
  if (term.kind() == Kind::ForEach) source = open(term, parts.source);
  const Variable* sequence = source ? &ledger_.borrow_for_loop(term, *source) : nullptr;
  passes([&] {
    if (sequence != nullptr) ledger_.use(*sequence, term);
    if (parts.condition) take(parts.condition);
    if (!parts.condition || parts.condition.kind() != Kind::True) ledger_.exit_loop();
    if (parts.element) bind(parts.element, source);
    return block(parts.body);
  });
  ledger_.end_borrows(borrows);
}

void Owners::passes(const std::function<bool()>& pass) {
  ledger_.enter_loop();
  if (pass()) ledger_.repeat();
  ledger_.finish_loop();
}

std::optional<Source> Owners::open(Term form, Term subject) {
  if (!is_valid(subject)) return {};
  const bool is_loop = form.kind() == Kind::ForEach;
  const Term inner = subject.kind() == Kind::Borrow ? view::Unary(subject).operand : subject;
  const Variable* variable =
      inner.kind() == Kind::Variable ? context_.module.meaning(inner).variable : nullptr;
  const bool is_whole = variable != nullptr && inner == subject && !is_loop && !is_slice(subject);
  const bool is_owned =
      is_whole && (variable->holding == Holding::Owned || taken_apart_.contains(subject));
  const bool is_temporary = variable == nullptr && !view::is_projection(inner.kind()) &&
                            inner.kind() != Kind::Slice && !is_constant(inner);
  const bool is_copied = !is_moving(subject) && !is_slice(subject);

  context_.module.annotate(form).takes = is_moving(subject) && (is_owned || is_temporary);
  if (is_owned || is_temporary || is_copied) {
    take(inner);
    return {};
  }
  Source source{.path = locate(inner), .subject = inner};
  if (is_whole && variable->holding == Holding::Lent) source.lent_subject = subject;
  if (const Source* outer = is_whole ? ledger_.source_of(*variable) : nullptr) {
    source.lent_subject = outer->lent_subject;
  }
  return source;
}

void Owners::bind(Term pattern, const std::optional<Source>& source) {
  for (const Term name : names_bound_by(pattern)) {
    const Variable* bound = context_.module.meaning(name).variable;
    if (bound == nullptr || !bound->type || is_invalid(bound->type)) continue;
    Variable& variable = *item_.variables[bound->slot];
    const bool moves = context_.facts.is_moving(variable.type);
    const bool is_borrowed = source && (moves || variable.type.kind() == TypeKind::Slice);
    variable.holding = is_borrowed ? Holding::Borrowed : Holding::Owned;
    if (!is_borrowed) {
      if (moves) ledger_.moves().assign(variable);
      continue;
    }
    ledger_.borrow(variable, *source);
    if (!variable.is_mutable) continue;
    if (source->lent_subject) wanted_.emplace(source->lent_subject, name);
    context_.reporter
        .error(name, kPartialMove,
               fmt::format("{} can be assigned, so it would move out of {}", quoted(name),
                           quoted(source->subject)),
               "bind it with `let` to read it in place, or take a clone apart")
        .suggestions.push_back(cloning(source->subject));
  }
}

}  // namespace b17::checker::flow
