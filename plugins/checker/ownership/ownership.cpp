#include "ownership/ownership.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"
#include "passes.hpp"

namespace b17::checker {

bool Ownership::block(Terms statements) {
  bool reaches_end = true;
  for (const Term term : statements) {
    const Moves::Mark before = moves_.mark();
    reaches_end = statement(term) && reaches_end;
    // Unreachable code is checked against the moves from before the `return` or `panic`.
    if (!reaches_end) moves_.rewind(before);
  }
  return reaches_end;
}

bool Ownership::statement(Term term) {
  switch (as_statement(term.kind())) {
    using enum StatementKind;
    case Let:
    case LetMut: {
      const Term value = view::Let(term).value;
      writes_place(value.kind()) ? write(value) : take(value);
      break;
    }
    case Call:
      call(term);
      break;
    case LetCall:
    case LetMutCall:
      call(view::LetCall(term).call);
      break;
    case Set: {
      const view::Write parts(term);
      take(parts.value);
      if (is_valid(parts.place)) moves_.revive(context_.module.variable(parts.place));
      break;
    }
    case SetIdx:
    case Push:
      write(term);
      break;
    case IfStmt: {
      const view::If parts(term);
      read(parts.condition);
      return branches(std::array{parts.then, parts.otherwise});
    }
    case MatchStmt: {
      const view::Match parts(term);
      take_named(parts.subject, "the subject of a match");
      std::vector<Term> bodies;
      for (const Term arm : parts.arms) bodies.push_back(view::Case(arm).body);
      return branches(bodies);
    }
    case Block:
      return block(term.operands());
    case While:
      loop(term);
      break;
    case Return:
      forbid_repeats(term.operands(), "returned values");
      for (const Term value : term.operands()) take(value);
      break;
    case Print:
      read(view::Unary(term).operand);
      break;
    // A panic has only its message, and ghost code never moves.
    case Panic:
    case Assert:
    case GhostLet:
    case GhostLetMut:
    case GhostSet:
    case ForallStmt:
    case Obtain:
    // These are B17-2's, whose moves flow/ follows.
    case Unpack:
    case GhostUnpack:
    case Do:
    case For:
    case ForEach:
    case Break:
    case Continue:
    case Swap:
    case Reserve:
    case GhostIf:
    case AssertBy:
    case Reveal:
      break;
  }
  // Blocks and branches return above, since `falls_through` would walk their statements again.
  return falls_through(term);
}

bool Ownership::branches(std::span<const Term> bodies) {
  std::vector<Moves::Changes> paths;
  for (const Term body : bodies) {
    const Moves::Mark before = moves_.mark();
    const bool reaches_end = statement(body);
    Moves::Changes changes = moves_.rewind(before);
    if (reaches_end) paths.push_back(std::move(changes));
  }
  moves_.merge(paths);
  return !paths.empty();
}

void Ownership::loop(Term term) {
  const view::While parts(term);
  read(parts.condition);
  const Moves::Mark before = moves_.mark();
  const bool repeats = block(parts.body);
  const Moves::Changes changes = moves_.rewind(before);
  if (!repeats) return;
  for (const auto& [variable, moved_at, assigned_at] : changes) {
    if (is_within(variable->declaration, term)) continue;
    if (moved_at) {
      context_.reporter.error(
          moved_at, kMoveInLoop,
          fmt::format("`{}` moves here, so the loop's next pass wouldn't have it", variable->name),
          "`set` it again before the body ends, or `borrow` it instead");
    } else {
      context_.reporter.error(
          term, kMoveInLoop,
          fmt::format("`{}` is moved when this loop starts, but live after a pass", variable->name),
          "`set` it before the loop, or use a new local in the body");
    }
  }
}

void Ownership::call(Term term) {
  const Item* callee = context_.module.meaning(term).item;
  if (callee == nullptr || callee->kind != Kind::Spec) return;
  const Terms arguments = view::Call(term).arguments;
  forbid_repeats(arguments, "arguments");
  for (const Term argument : arguments) take_named(argument, "an argument");
}

// `set-idx`, `push` or `replace`.
void Ownership::write(Term term) {
  const auto [place, index, value] = view::Write(term);
  const Term root = place_root(place);
  if (!is_valid(place)) return;
  const Variable& variable = context_.module.variable(root);
  const bool was_live = !moves_.moved_at(variable);
  read(place);
  if (index) read(index);
  take(value);
  if (!was_live || !moves_.moved_at(variable)) return;

  moves_.revive(variable);
  if (!blamed_.insert(&variable).second) return;
  context_.reporter.error(
      root, kUseAfterMove,
      fmt::format("{} is written to, but the value that is written has moved it", quoted(root)),
      "a value can't be stored inside itself: build the new value first, then `set` the variable");
}

void check_ownership(Context& context, const Item& spec) {
  Ownership(context, spec).block(spec.body.operands());
}

}  // namespace b17::checker
