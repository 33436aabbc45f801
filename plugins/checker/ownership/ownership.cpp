#include "ownership/ownership.hpp"

#include <fmt/core.h>

#include <utility>

#include "passes.hpp"

namespace b17::checker {

bool Ownership::block(Terms statements) {
  bool reaches_end = true;
  for (const Term term : statements) {
    const Moves::Mark before = moves_.mark();
    reaches_end = statement(term) && reaches_end;
    // Each unreachable statement sees the moves from before the one that left.
    if (!reaches_end) moves_.rewind(before);
  }
  return reaches_end;
}

bool Ownership::statement(Term term) {
  switch (term.kind()) {
    case Kind::Let:
    case Kind::LetMut:
      if (term[3].kind() == Kind::Replace) {
        write(term[3]);
      } else {
        take(term[3]);
      }
      return true;
    case Kind::Call:
      call(term);
      return true;
    case Kind::LetCall:
    case Kind::LetMutCall:
      call(term[2]);
      return true;
    case Kind::Set:
      take(term[2]);
      if (is_valid(term[1])) moves_.revive(context_.module.variable(term[1]));
      return true;
    case Kind::SetIdx:
    case Kind::Push:
      write(term);
      return true;
    case Kind::IfStmt:
      read(term[1]);
      return branches(term.children(2));
    case Kind::MatchStmt:
      take_named(term[1], "the subject of a match");
      return branches(term.children(2));
    case Kind::Block:
      return block(term.operands());
    case Kind::While:
      loop(term);
      return true;
    case Kind::Return:
      forbid_repeats(term.operands(), "returned values");
      for (const Term value : term.operands()) take(value);
      return false;
    case Kind::Panic:
      return false;
    case Kind::Print:
      read(term[1]);
      return true;
    default:
      return true;  // ghost code never moves
  }
}

bool Ownership::branches(Terms arms) {
  std::vector<Moves::Changes> paths;
  for (const Term arm : arms) {
    const Moves::Mark before = moves_.mark();
    const bool reaches_end = statement(arm.kind() == Kind::Case ? arm[2] : arm);
    Moves::Changes changes = moves_.rewind(before);
    if (reaches_end) paths.push_back(std::move(changes));
  }
  moves_.merge(paths);
  return !paths.empty();
}

void Ownership::loop(Term term) {
  const Loop parts(term);
  read(parts.condition);
  const Moves::Mark before = moves_.mark();
  const bool repeats = block(parts.body);
  const Moves::Changes changes = moves_.rewind(before);
  if (!repeats) return;
  for (const auto& [variable, moved_at] : changes) {
    const auto declared = variable->declaration.span().begin;
    if (declared > term.span().begin && declared < term.span().end) continue;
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
  forbid_repeats(term.children(2), "arguments");
  for (const Term argument : term.children(2)) take_named(argument, "an argument");
}

// `set-idx`, `push` or `replace`.
void Ownership::write(Term term) {
  const Term root = place_root(term[1]);
  if (!is_valid(term[1])) return;
  const Variable& variable = context_.module.variable(root);
  const bool was_live = !moves_.moved_at(variable);
  read(term[1]);
  if (term.kind() == Kind::SetIdx) read(term[2]);
  take(term.back());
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
