#include "statements.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"
#include "expressions.hpp"
#include "write_sets.hpp"

namespace b17::lower {
namespace {

class Statements {
 public:
  Statements(const Module& module, const Item& item)
      : module_(module),
        in_lemma_(is_ghost(item.kind)),
        ghost_(module, item, World::Ghost),
        runtime_(module, item, World::Runtime),
        write_sets_(item.variables.size()) {}

  // Unreachable statements are dropped, but their writes count: what a loop forgets is part of
  // the language, which doesn't ask whether a write can be reached.
  template <typename Range>
  ir::Block block(const Range& terms) {
    ir::Block lowered;
    bool reachable = true;
    for (const Term term : terms) {
      ir::Stmt next = statement(term);
      if (!reachable) continue;
      lowered.statements.push_back(std::move(next));
      reachable = falls_through(term);
    }
    return lowered;
  }

 private:
  using Form = decltype(ir::Stmt::form);

  ir::Stmt statement(Term term) {
    const bool ghost = in_lemma_ || is_ghost(module_, term);
    ir::Stmt lowered{.origin = term, .ghost = ghost, .form = form(term, ghost ? ghost_ : runtime_)};
    if (const auto* inner = lowered.as<ir::Block>()) {
      lowered.ghost = std::ranges::all_of(inner->statements, &ir::Stmt::ghost);
    }
    // Goals name the call, whether or not its results are bound.
    if (is_one_of(term.kind(), Kind::LetCall, Kind::LetMutCall)) {
      lowered.origin = view::LetCall(term).call;
    }
    return lowered;
  }

  Form form(Term term, const Expressions& code) {
    switch (as_statement(term.kind())) {
      using enum StatementKind;
      case Let:
      case LetMut:
      case GhostLet:
      case GhostLetMut:
        return let(view::Let(term), code);
      case Set:
      case GhostSet:
      case SetIdx:
        return ir::Assign{place(term, code), code.lower(view::Write(term).value)};
      case Push:
        return ir::Push{place(term, code), code.lower(view::Write(term).value)};
      case Call:
        return call(term, {}, code);
      case LetCall:
      case LetMutCall: {
        const view::LetCall parts(term);
        return call(parts.call, declared(code.bound_by(parts.bindings)), code);
      }
      case ForallStmt: {
        const view::Quantifier parts(term);
        return ir::CallForAll{code.bound_by(parts.bindings), parts.body,
                              call(parts.body, {}, code)};
      }
      case Block:
        return block(term.operands());
      case IfStmt: {
        const view::If parts(term);
        return ir::If{code.lower(parts.condition), branch(parts.then), branch(parts.otherwise)};
      }
      case MatchStmt:
        return match(view::Match(term), code);
      case While:
        return loop(view::While(term), code);
      case Return:
        return ir::Return{code.all(term.operands())};
      case Panic:
        return ir::Panic{string_value(view::Unary(term).operand)};
      case Print:
        return ir::Print{code.lower(view::Unary(term).operand)};
      case Assert:
        return ir::Assert{code.lower(view::Unary(term).operand)};
      case Obtain: {
        const view::Quantifier parts(term);
        return ir::Obtain{declared(code.bound_by(parts.bindings)), code.lower(parts.body)};
      }
    }
    fail_on_kind(term.kind(), "a statement");
  }

  ir::Block branch(Term term) { return block(std::array{term}); }

  ir::Variables declared(ir::Variables variables) {
    for (const Variable* variable : variables) write_sets_.declare(*variable);
    return variables;
  }

  // Every write goes through here, so no loop can miss one.
  ir::Expr place(Term write, const Expressions& code) {
    ir::Expr lowered = code.written_place(write);
    write_sets_.write(ir::root_of(lowered));
    return lowered;
  }

  Form let(const view::Let& parts, const Expressions& code) {
    const Variable& variable = module_.variable(parts.name);
    write_sets_.declare(variable);
    if (parts.value.kind() != Kind::Replace) return ir::Let{&variable, code.lower(parts.value)};
    return ir::Replace{&variable, parts.value, place(parts.value, code),
                       code.lower(view::Write(parts.value).value)};
  }

  static ir::Call call(Term term, ir::Variables results, const Expressions& code) {
    return {code.callee(term), code.all(view::Call(term).arguments), std::move(results)};
  }

  ir::Match match(const view::Match& parts, const Expressions& code) {
    ir::Match lowered{.subject = code.lower(parts.subject)};
    for (const Term written : parts.arms) {
      const view::Case arm(written);
      ir::Pattern pattern = code.pattern(arm.pattern);
      declared(pattern.fields);
      lowered.arms.push_back({std::move(pattern), branch(arm.body)});
    }
    return lowered;
  }

  ir::Loop loop(const view::While& parts, const Expressions& code) {
    write_sets_.enter_loop();
    ir::Loop lowered{.condition = code.lower(parts.condition),
                     .invariants = ghost_.all(parts.invariants),
                     .measure = ghost_.lower(parts.measure),
                     .body = block(parts.body)};
    lowered.writes = write_sets_.leave_loop();
    return lowered;
  }

  const Module& module_;
  bool in_lemma_;
  Expressions ghost_;
  Expressions runtime_;
  WriteSets write_sets_;
};

}  // namespace

ir::Block lower_body(const Module& module, const Item& item) {
  return Statements(module, item).block(item.body.operands());
}

}  // namespace b17::lower
