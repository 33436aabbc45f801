// Statements: what each declares, and which are ghost.
#include <algorithm>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/analysis.hpp"
#include "code.hpp"

namespace b17::lower {

ir::Block Code::body() {
  const Item& item = frame_.item();
  const auto in_lemma = frame_.ghost_if(is_ghost(item.kind));
  const std::vector<ir::Loan>& loans = frame_.function().loans;
  return frame_.capture([&] {
    for (const ir::Loan& loan : loans) {
      const auto ghost = frame_.ghost_if(true);
      const Term name = loan.current->declaration;
      frame_.emit(name, ir::Let{loan.current, frame_.read(*loan.entry, name)});
    }
    frame_.splice(block(item.body.operands()));
    if (!loans.empty() && std::ranges::all_of(item.body.operands(), falls_through)) {
      leave(item.def, {});
    }
  });
}

// Unreachable statements are dropped, but their writes count: what a loop forgets is part of the
// language, which doesn't ask whether a write can be reached.
ir::Block Code::block(Terms terms) {
  return frame_.capture([&] {
    bool reachable = true;
    for (const Term term : terms) {
      ir::Block next = branch(term);
      if (!reachable) continue;
      frame_.splice(std::move(next));
      reachable = falls_through(term);
    }
  });
}

ir::Block Code::branch(Term term) {
  return frame_.capture([&] { statement(term); });
}

void Code::statement(Term term) {
  const auto ghost = frame_.ghost_if(is_ghost(module_, term));
  if (frame_.is_ghost() && !frame_.keeps_ghost_statements()) return;
  switch (as_statement(term.kind())) {
    using enum StatementKind;
    case Let:
    case LetMut:
    case GhostLet:
    case GhostLetMut:
      return let(term, view::Let(term).name, view::Let(term).value);
    case Unpack:
    case GhostUnpack:
      return unpack(term);
    case Do:
      return discard(view::Unary(term).operand);
    case Set:
    case GhostSet:
    case SetIdx:
      return frame_.emit(term, write(term));
    case Push: {
      ir::Assign parts = write(term);
      return frame_.emit(term, ir::Push{std::move(parts.place), std::move(parts.value)});
    }
    case Swap:
      return intrinsic(term, ir::Intrinsic::Swap, {});
    case Reserve:
      return intrinsic(term, ir::Intrinsic::Reserve, {});
    case Call:
      return call(term, {});
    case LetCall:
    case LetMutCall:
      return call(view::LetCall(term).call, bound_by(view::LetCall(term).bindings));
    case ForallStmt:
      return for_all(term);
    case Block:
      return frame_.emit(term, block(term.operands()));
    case IfStmt:
    case GhostIf: {
      const view::If parts(term);
      return frame_.emit(
          term, ir::If{value(parts.condition), branch(parts.then), branch(parts.otherwise)});
    }
    case MatchStmt:
      return match(term);
    case While:
      return while_loop(term);
    case For:
      return for_loop(term);
    case ForEach:
      return for_each_loop(term);
    case Break:
      if (has_break_ == nullptr) throw Fault("no loop is around " + node_id(term));
      *has_break_ = true;
      return frame_.emit(term, ir::Break{});
    case Continue:
      return frame_.emit(term, ir::Continue{});
    case Return:
      return leave(term, returned(term));
    case Panic:
      return frame_.emit(term, ir::Panic{string_value(view::Unary(term).operand)});
    case Print:
      return frame_.emit(term, ir::Print{value(view::Unary(term).operand)});
    case Assert:
      return frame_.emit(term, ir::Assert{value(view::Unary(term).operand)});
    case AssertBy: {
      const view::AssertBy parts(term);
      return frame_.emit(term,
                         ir::Assert{.claim = value(parts.claim), .proof = block(parts.proof)});
    }
    case Reveal:
      for (const Term name : term.operands()) {
        frame_.emit(name, ir::Call{.callee = {.instance = {module_.meaning(name).item},
                                              .intrinsic = ir::Intrinsic::Reveal}});
      }
      return;
    case Obtain: {
      const view::Quantifier parts(term);
      return frame_.emit(term, ir::Obtain{bound_by(parts.bindings), value(parts.body)});
    }
  }
  fail_on_kind(term.kind(), "a statement");
}

// An effect declares the variable itself where it can, with no temporary in between.
void Code::let(Term origin, Term name, Term source) {
  const Variable& variable = frame_.declare(name);
  const bool is_single =
      source.kind() != Kind::Apply || module_.meaning(source).item->results.size() == 1;
  if (is_effect(source) && is_single && !module_.meaning(source).converts_to) {
    return perform(source, origin, {&variable});
  }
  frame_.emit(origin, ir::Let{&variable, value(source)});
}

void Code::unpack(Term term) {
  const view::Unpack parts(term);
  if (parts.pattern.kind() == Kind::Name) return let(term, parts.pattern, parts.value);
  if (parts.pattern.kind() == Kind::Wildcard) return discard(parts.value);
  ir::Match lowered{
      .subject = value(parts.value), .takes = module_.meaning(term).takes, .unpacks = true};
  lowered.arms.push_back({.pattern = pattern(parts.pattern, lowered.subject.type)});
  frame_.emit(term, std::move(lowered));
}

void Code::discard(Term term) {
  if (is_effect(term)) return perform(term, term, temporaries_for(term));
  spill(frame_, value(term));
}

void Code::match(Term term) {
  const view::Match parts(term);
  ir::Match lowered{.subject = value(parts.subject), .takes = module_.meaning(term).takes};
  for (const Term written : parts.arms) {
    const view::Case arm(written);
    lowered.arms.push_back({pattern(arm.pattern, lowered.subject.type), branch(arm.body)});
  }
  frame_.emit(term, std::move(lowered));
}

void Code::for_all(Term term) {
  const view::ForallStmt parts(term);
  ir::CallForAll lowered{
      .binders = bound_by(parts.bindings),
      .call_origin = parts.call,
      .call = {.callee = callee(parts.call), .arguments = arguments(parts.call)}};
  if (parts.guard) lowered.guard = value(parts.guard);
  frame_.emit(term, std::move(lowered));
}

}  // namespace b17::lower
