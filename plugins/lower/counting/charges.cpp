#include "counting/charges.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>

#include "b17/errors.hpp"
#include "b17/kit/analysis.hpp"
#include "counting/copies.hpp"
#include "frame.hpp"
#include "nodes.hpp"

namespace b17::lower {
namespace {

using ir::Charge;
using ir::Charges;
using ir::Op;

// A constant is computed once, so reading it is free. This keeps it from hiding an algorithm.
constexpr std::int64_t kMostStepsOfConstant = 100'000;

class Counter {
 public:
  Counter(const Module& module, ir::Function& function, Callees& callees)
      : module_(module),
        function_(function),
        callees_(callees),
        int_(module.types().make(TypeKind::Int)) {}

  Findings run() && {
    if (function_.definition) count(*function_.definition, function_.definition_charges);
    if (function_.body) count(*function_.body);
    return std::move(findings_);
  }

 private:
  // ---- Statements ----

  void count(ir::Block& block) {
    for (ir::Stmt& statement : block.statements) {
      ++findings_.weight;
      if (statement.ghost) continue;
      if (auto* loop = std::get_if<ir::Loop>(&statement.form)) {
        count_loop(*loop, statement.charges);
        continue;
      }
      ir::for_each_part(
          statement, [&](const ir::Expr& operand) { count(operand, statement.charges); },
          [](const ir::Block&) {});
      if (const auto* call = statement.as<ir::Call>()) count_call(statement, *call);
      for (ir::Block* inner : blocks_in(statement)) count(*inner);
    }
  }

  // Each pass has been charged where its body was lowered.
  void count_loop(ir::Loop& loop, Charges& on_entry) {
    findings_.has_loop = true;
    loop.writes.push_back(function_.steps);
    if (loop.range) {
      count(loop.range->from, on_entry);
      count(loop.range->to, on_entry);
    }
    count(loop.condition, loop.condition_charges);
    count(loop.body);
  }

  void count_call(ir::Stmt& statement, const ir::Call& call) {
    switch (call.callee.intrinsic) {
      using enum ir::Intrinsic;
      case None:
        return charge_call(statement.origin, call.callee, call.arguments, call.results,
                           statement.charges);
      case Reserve:
        return add(wrapped(Op::Length, int_, ghost_copy(call.arguments.front())),
                   statement.charges);
      case Pop:
      case Swap:
      case Reveal:
        return;
    }
  }

  // ---- Expressions, in the order of their evaluation ----

  void count(const ir::Expr& expr, Charges& charges) {
    if (expr.ghost) return;
    std::visit([&](const auto& form) { this->count(expr, form, charges); }, expr.form);
  }

  Charges charges_of(const ir::Expr& expr) {
    Charges charges;
    count(expr, charges);
    return charges;
  }

  static void count(const ir::Expr& /*expr*/, const ir::Number& /*form*/, Charges& /*charges*/) {}
  static void count(const ir::Expr& /*expr*/, const ir::Boolean& /*form*/, Charges& /*charges*/) {}
  static void count(const ir::Expr& /*expr*/, const ir::Read& /*form*/, Charges& /*charges*/) {}

  static void count(const ir::Expr& expr, const ir::Quantifier& /*form*/, Charges& /*charges*/) {
    fail_on_ghost(expr);
  }
  static void count(const ir::Expr& expr, const ir::BuildSet& /*form*/, Charges& /*charges*/) {
    fail_on_ghost(expr);
  }
  [[noreturn]] static void fail_on_ghost(const ir::Expr& expr) {
    throw Fault(node_id(expr.origin) + " never runs, so it has no cost");
  }

  void count(const ir::Expr& expr, const ir::Operation& operation, Charges& charges) {
    const ir::Exprs& operands = operation.operands;
    for (const ir::Expr& operand : operands) count(operand, charges);
    const bool by_size = module_.meaning(expr.origin).by_size;
    // clang-format off
    switch (operation.op) {
      using enum Op;
      case Equal: case NotEqual: case Less: case LessEqual: case Greater: case GreaterEqual:
        // The test of a `for` loop's index takes its origin from the loop's source.
        if (by_size && is_comparison(expr.origin.kind())) add(lesser_size(expr, operands), charges);
        return;
      case Clone: case Hash: case Search:
        if (by_size) add(size_of(operands.back()), charges);
        return;
      case Sequence:
        return add(number(expr.origin, std::ssize(operands)), charges);
      case Repeat:
        add(integer(operands.back()), charges);
        if (by_size) add(product(integer(operands.back()), size_of(operands.front())), charges);
        return;

      case Add: case Subtract: case Multiply: case Divide: case Remainder: case Negate: case Not:
      case WrapAdd: case WrapSubtract: case WrapMultiply: case Convert: case Wrap:
      case BitAnd: case BitOr: case BitXor: case BitNot:
      case ShiftLeft: case ShiftRight: case RotateLeft: case RotateRight:
      case Borrow: case Lend: case Length: case Element: case Take: case Drop: case Slice:
      case Text: case Construct: case Test: case Project:
        return;

      case Last: case Concat: case InSequence: case UpdateElement: case Multiset: case Occurrences:
      case Set: case Map: case Merge: case Intersection: case Difference: case Update: case Lookup:
      case HasKey: case Rank: case Size: case BitLength:
        break;
    }
    // clang-format on
    fail_on_ghost(expr);
  }

  void count(const ir::Expr& /*expr*/, const ir::ShortCircuit& logic, Charges& charges) {
    count(*logic.left, charges);
    Charges if_true = charges_of(*logic.right);
    Charges if_false;
    if (logic.connective == ir::ShortCircuit::Connective::Or) if_true.swap(if_false);
    branch(*logic.left, std::move(if_true), std::move(if_false), charges);
  }

  void count(const ir::Expr& /*expr*/, const ir::Conditional& choice, Charges& charges) {
    count(*choice.condition, charges);
    Charges then = charges_of(*choice.then);
    branch(*choice.condition, std::move(then), charges_of(*choice.otherwise), charges);
  }

  static void branch(const ir::Expr& condition, Charges then, Charges otherwise, Charges& charges) {
    if (then.empty() && otherwise.empty()) return;
    charges.push_back({condition.origin, Charge::Branches{ghost_copy(condition), std::move(then),
                                                          std::move(otherwise)}});
  }

  void count(const ir::Expr& expr, const ir::Cases& cases, Charges& charges) {
    count(*cases.subject, charges);
    Charge::Arms match;
    for (const auto& arm : cases.arms) match.arms.emplace_back(arm.pattern, charges_of(*arm.value));
    if (std::ranges::all_of(match.arms, [](const auto& arm) { return arm.second.empty(); })) return;
    match.subject = ghost_copy(*cases.subject);
    charges.push_back({expr.origin, std::move(match)});
  }

  void count(const ir::Expr& expr, const ir::BuildSequence& build, Charges& charges) {
    if (build.first) count(*build.first, charges);
    count(*build.count, charges);
    Charge::Each each{.index = build.index,
                      .first = build.first ? integer(*build.first) : number(expr.origin, 0),
                      .end = integer(*build.count)};
    if (build.is_closed)
      each.end = arithmetic(Op::Add, std::move(each.end), number(expr.origin, 1));
    const std::size_t unbounded = findings_.unbounded.size();
    const std::size_t weight = findings_.weight;
    add(number(expr.origin, 1), each.element);
    count(*build.element, each.element);

    const StepRange range = fixed_steps(module_, each.element);
    if (findings_.unbounded.size() > unbounded) {
      const auto& [call, callee, advice] = findings_.unbounded[unbounded];
      charges.push_back({call, Charge::Unbounded{callee, advice}});
    } else if (range && range->first == range->second) {
      ir::Expr length = arithmetic(Op::Subtract, std::move(each.end), std::move(each.first));
      add(product(number(expr.origin, range->first), std::move(length)), charges);
    } else {
      // A proof follows up to four of the elements.
      findings_.weight += 3 * (findings_.weight - weight) + 1;
      charges.push_back({expr.origin, std::move(each)});
    }
  }

  void count(const ir::Expr& expr, const ir::Apply& apply, Charges& charges) {
    const Item& item = *apply.callee.instance.item;
    if (item.is_constant) return note_constant(expr.origin, item);
    for (const ir::Expr& argument : apply.arguments) count(argument, charges);
    charge_call(expr.origin, apply.callee, apply.arguments, {}, charges);
  }

  // ---- Calls ----

  void charge_call(Term call, const ir::Callee& callee, const ir::Exprs& arguments,
                   const ir::Variables& results, Charges& charges) {
    const Item& item = *callee.instance.item;
    ++findings_.weight;
    add(number(call, 1), charges);
    if (item.cost) {
      charges.push_back({call, Charge::WrittenBound{callee, ghost_copies(arguments), results}});
      return;
    }
    const InferredCost& cost = callees_.inferred(item);
    if (!cost.advice.empty()) {
      findings_.unbounded.push_back({call, &item, cost.advice});
      charges.push_back({call, Charge::Unbounded{&item, cost.advice}});
      return;
    }
    for (const Findings::Read& read : cost.findings.constants) note_read(call, *read.constant);
    if (cost.range && cost.range->first == cost.range->second) {
      return add(number(call, cost.range->first), charges);
    }
    if (!cost.range) findings_.weight += cost.findings.weight;
    charges.push_back({call, Charge::InferredBound{callee, ghost_copies(arguments), cost.range}});
  }

  void note_constant(Term at, const Item& constant) {
    note_read(at, constant);
    for (const Findings::Read& read : callees_.inferred(constant).findings.constants) {
      note_read(at, *read.constant);
    }
  }

  void note_read(Term at, const Item& constant) {
    if (std::ranges::count(findings_.constants, &constant, &Findings::Read::constant) != 0) return;
    findings_.constants.push_back({at, &constant});
  }

  // ---- Amounts. Numbers are folded, so that fixed_steps sees them. ----

  ir::Expr number(Term origin, const Integer& value) const {
    return {.origin = origin, .type = int_, .ghost = true, .form = ir::Number{value}};
  }

  ir::Expr integer(const ir::Expr& written) const {
    const auto value = constant_value(module_, written.origin);
    return value ? number(written.origin, *value) : ghost_copy(written);
  }

  ir::Expr arithmetic(Op op, ir::Expr left, ir::Expr right) const {
    const Term origin = left.origin;
    const auto* one = left.as<ir::Number>();
    const auto* other = right.as<ir::Number>();
    if (one != nullptr && other != nullptr) {
      if (op == Op::Multiply) return number(origin, one->value * other->value);
      return number(origin, op == Op::Add ? one->value + other->value : one->value - other->value);
    }
    if (op == Op::Multiply && one != nullptr && one->value == 1) return right;
    if (op != Op::Multiply && other != nullptr && other->value == 0) return left;
    return {.origin = origin,
            .type = int_,
            .ghost = true,
            .form = ir::Operation{op, list_of(std::move(left), std::move(right))}};
  }

  ir::Expr product(ir::Expr left, ir::Expr right) const {
    return arithmetic(Op::Multiply, std::move(left), std::move(right));
  }

  ir::Expr size_of(const ir::Expr& value) const {
    if (const ir::Operation* copy = value.as(Op::Clone)) return size_of(copy->operands.front());
    const ir::Operation* text = value.as(Op::Text);
    if (text != nullptr) return number(value.origin, 1 + std::ssize(text->text));
    return wrapped(Op::Size, int_, ghost_copy(value));
  }

  // A comparison stops at the end of the smaller value, if not before.
  ir::Expr lesser_size(const ir::Expr& comparison, const ir::Exprs& sides) const {
    const auto ghost = [&](Type type, Frame::ExprForm form) {
      return ir::Expr{comparison.origin, type, true, std::move(form)};
    };
    ir::Expr is_left =
        ghost(comparison.type,
              ir::Operation{Op::LessEqual, list_of(size_of(sides.front()), size_of(sides.back()))});
    return ghost(int_, ir::Conditional{boxed(std::move(is_left)), boxed(size_of(sides.front())),
                                       boxed(size_of(sides.back()))});
  }

  static void add(ir::Expr steps, Charges& charges) {
    const auto* number = steps.as<ir::Number>();
    if (number != nullptr && number->value == 0) return;
    auto* last = charges.empty() ? nullptr : std::get_if<Charge::Amount>(&charges.back().form);
    auto* earlier = last != nullptr ? std::get_if<ir::Number>(&last->steps.form) : nullptr;
    if (number != nullptr && earlier != nullptr) {
      earlier->value = earlier->value + number->value;
      return;
    }
    const Term origin = steps.origin;
    charges.push_back({origin, Charge::Amount{std::move(steps)}});
  }

  const Module& module_;
  ir::Function& function_;
  Callees& callees_;
  Type int_;
  Findings findings_;
};

}  // namespace

Findings add_charges(const Module& module, ir::Function& function, Callees& callees) {
  return Counter(module, function, callees).run();
}

void check_constants(ir::Function& function, const Findings& findings, Callees& callees) {
  Charges checks;
  for (const auto& [at, constant] : findings.constants) {
    const InferredCost& cost = callees.inferred(*constant);
    if (cost.range && cost.range->second <= kMostStepsOfConstant) continue;
    if (!cost.advice.empty()) {
      checks.push_back({at, Charge::Unbounded{constant, cost.advice}});
      continue;
    }
    Charge::Constant check{.item = constant, .limit = kMostStepsOfConstant};
    check.work.push_back({at, Charge::InferredBound{{.instance = {constant}}, {}, cost.range}});
    checks.push_back({at, std::move(check)});
  }
  if (checks.empty()) return;
  if (function.body) {
    ir::Stmt opening{checks.front().origin, true, ir::Block(), std::move(checks)};
    function.body->statements.insert(function.body->statements.begin(), std::move(opening));
    return;
  }
  for (Charge& charge : function.definition_charges) checks.push_back(std::move(charge));
  function.definition_charges = std::move(checks);
}

bool works_on_values(const Module& module, const ir::Expr& expr) {
  bool found = false;
  ir::walk(expr, [&](const ir::Expr& part) {
    found = found || part.as(Op::Sequence) != nullptr ||
            (part.as<ir::Operation>() != nullptr && module.meaning(part.origin).by_size);
  });
  return found;
}

}  // namespace b17::lower
