// An abstract interpretation over lower bounds, and the order of pairs of variables.
#include "facts/signs.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "facts/traversal.hpp"

namespace b17::backend_rust {
namespace {

using ir::Op;
using Least = std::optional<std::int64_t>;

// Bounds stay this small, so that adding two can't overflow.
constexpr std::int64_t kFarthest = 1 << 30;

Least clipped(std::int64_t bound) {
  return bound < -kFarthest ? Least() : Least(std::min(bound, kFarthest));
}

// Nothing counts as less than any number.
bool reaches_zero(Least bound) { return bound >= 0; }

// What is known at one place.
struct Knowledge {
  std::map<const Variable*, std::int64_t> least;
  std::set<std::pair<const Variable*, const Variable*>> ordered;  // the first is at most the second
  bool is_reached = true;

  Least least_of(const Variable* variable) const {
    const auto found = least.find(variable);
    return found == least.end() ? Least() : found->second;
  }

  void forget(const Variable* variable) {
    least.erase(variable);
    std::erase_if(ordered, [&](const auto& pair) {
      return pair.first == variable || pair.second == variable;
    });
  }

  // Keeps what holds on both paths.
  void join(const Knowledge& other) {
    if (!other.is_reached) return;
    if (!is_reached) {
      *this = other;
      return;
    }
    std::erase_if(least, [&](const auto& entry) { return !other.least.contains(entry.first); });
    for (auto& [variable, bound] : least) bound = std::min(bound, other.least.at(variable));
    std::erase_if(ordered, [&](const auto& pair) { return !other.ordered.contains(pair); });
  }
};

class Analysis {
 public:
  explicit Analysis(std::unordered_set<const ir::Expr*>& naturals) : naturals_(naturals) {}

  // Gives the parameters that are natural.
  std::unordered_set<const Variable*> enter(const ir::Function& function) {
    for (const ir::Expr& clause : function.preconditions) assume(clause, true);
    std::unordered_set<const Variable*> naturals;
    for (const auto& [variable, bound] : known_.least) {
      if (bound >= 0) naturals.insert(variable);
    }
    return naturals;
  }

  void run(const ir::Function& function) {
    if (function.definition) mark(*function.definition);
    if (function.body) run(*function.body);
  }

 private:
  // Where the innermost loop's passes end.
  struct Ends {
    Knowledge broken{.is_reached = false};
    Knowledge continued{.is_reached = false};
  };

  // Ghost statements are passed over, so nothing may be recorded of a ghost variable.
  static const Variable* tracked(const ir::Expr& expr) {
    const Variable* variable = variable_of(expr);
    return variable != nullptr && !variable->ghost && variable->type.is_integer() ? variable
                                                                                  : nullptr;
  }

  Least least(const ir::Expr& expr) const {
    Least bound;
    if (const auto* number = expr.as<ir::Number>()) {
      const Integer& value = number->value;
      bound = clipped(value.fits_i64() ? value.to_i64() : value.sign() * (kFarthest + 1));
    } else if (const Variable* variable = tracked(expr)) {
      bound = known_.least_of(variable);
    } else if (const auto* choice = expr.as<ir::Conditional>()) {
      bound = std::min(least(*choice->then), least(*choice->otherwise));
    } else if (const auto* operation = expr.as<ir::Operation>()) {
      bound = least(*operation);
    }
    const bool is_unsigned = expr.type.is_sized_integer() && !expr.type.format().is_signed;
    return is_unsigned ? std::max(bound, Least(0)) : bound;
  }

  Least least(const ir::Operation& operation) const {
    const Op op = operation.op;
    if (op == Op::Length) return 0;
    if (op == Op::Convert) return least(operation.operands.front());
    if (op == Op::Subtract)
      return least_difference(operation.operands.front(), operation.operands.back());
    if (!is_one_of(op, Op::Add, Op::Multiply, Op::Divide, Op::Remainder, Op::ShiftRight,
                   Op::BitAnd))
      return {};
    const Least left = least(operation.operands.front());
    const Least right = least(operation.operands.back());
    if (op == Op::Add) return left && right ? clipped(*left + *right) : Least();
    // A remainder and a shift have the sign of their left operand.
    bool is_natural = reaches_zero(left);
    if (is_one_of(op, Op::Multiply, Op::Divide)) is_natural = is_natural && reaches_zero(right);
    if (op == Op::BitAnd) is_natural = is_natural || reaches_zero(right);
    return is_natural ? Least(0) : Least();
  }

  Least least_difference(const ir::Expr& left, const ir::Expr& right) const {
    if (known_.ordered.contains({tracked(right), tracked(left)})) return 0;
    const std::optional<std::int64_t> step = small_number(right);
    const Least start = least(left);
    return start && step ? clipped(*start - *step) : Least();
  }

  void assume(const ir::Expr& condition, bool truth) {
    using Connective = ir::ShortCircuit::Connective;
    if (const auto* logic = condition.as<ir::ShortCircuit>()) {
      if (truth != (logic->connective == Connective::And)) return;
      assume(*logic->left, logic->connective != Connective::Or);
      return assume(*logic->right, truth);
    }
    const auto* operation = condition.as<ir::Operation>();
    if (operation == nullptr) return;
    const Op op = operation->op;
    if (op == Op::Not) return assume(operation->operands.front(), !truth);
    if (operation->operands.size() != 2 || !operation->operands.front().type.is_integer()) return;
    const ir::Expr& left = operation->operands.front();
    const ir::Expr& right = operation->operands.back();
    if (op == (truth ? Op::Equal : Op::NotEqual)) {
      order(left, right, 0);
      order(right, left, 0);
    } else if (is_one_of(op, Op::Less, Op::LessEqual, Op::Greater, Op::GreaterEqual)) {
      const bool rises = is_one_of(op, Op::Less, Op::LessEqual) == truth;
      const bool is_strict = is_one_of(op, Op::Less, Op::Greater) == truth;
      order(rises ? left : right, rises ? right : left, is_strict ? 1 : 0);
    }
  }

  // Records that `high` is at least `gap` more than `low`.
  void order(const ir::Expr& low, const ir::Expr& high, std::int64_t gap) {
    const Variable* variable = tracked(high);
    if (variable == nullptr) return;
    if (const Least start = least(low))
      set_least(variable, std::max(clipped(*start + gap), known_.least_of(variable)));
    if (const Variable* other = tracked(low)) known_.ordered.emplace(other, variable);
  }

  void set_least(const Variable* variable, Least bound) {
    if (bound) known_.least[variable] = *bound;
  }

  // A loop's body is marked again until its assumptions hold, and the last marks stand.
  void mark(const ir::Expr& expr) {
    if (expr.ghost) return;
    if (expr.type.is_integer() && reaches_zero(least(expr))) {
      naturals_.insert(&expr);
    } else {
      naturals_.erase(&expr);
    }
    if (const auto* logic = expr.as<ir::ShortCircuit>()) {
      mark(*logic->left);
      mark_under(*logic->left, logic->connective != ir::ShortCircuit::Connective::Or,
                 *logic->right);
    } else if (const auto* choice = expr.as<ir::Conditional>()) {
      mark(*choice->condition);
      mark_under(*choice->condition, true, *choice->then);
      mark_under(*choice->condition, false, *choice->otherwise);
    } else if (const auto* build = expr.as<ir::BuildSequence>()) {
      if (build->first) mark(*build->first);
      mark(*build->count);
      set_least(build->index, build->first ? least(*build->first) : 0);
      mark(*build->element);
      known_.forget(build->index);
    } else {
      for (const ir::Expr* operand : certain_operands(expr)) mark(*operand);
    }
  }

  void mark_under(const ir::Expr& condition, bool truth, const ir::Expr& expr) {
    Knowledge outside = known_;
    assume(condition, truth);
    mark(expr);
    known_ = std::move(outside);
  }

  void run(const ir::Block& block) {
    for (const ir::Stmt& statement : block.statements) {
      if (const auto* assertion = statement.as<ir::Assert>()) assume(assertion->claim, true);
      if (statement.ghost) continue;
      if (const auto* loop = statement.as<ir::Loop>()) {
        run(*loop);
        continue;
      }
      ir::for_each_part(
          statement, [&](const ir::Expr& part) { mark(part); }, [](const ir::Block&) {});
      step(statement);
    }
  }

  void step(const ir::Stmt& statement) {
    const auto* let = statement.as<ir::Let>();
    const auto* assign = statement.as<ir::Assign>();
    if (let != nullptr) return store(let->variable, let->value);
    if (assign != nullptr && tracked(assign->place) != nullptr)
      return store(tracked(assign->place), assign->value);
    if (const auto* block = statement.as<ir::Block>()) return run(*block);
    if (const auto* branch = statement.as<ir::If>()) return run(*branch);
    if (const auto* match = statement.as<ir::Match>()) return run(*match);
    for (const ir::Expr* place : written_places(statement)) known_.forget(&ir::root_of(*place));
    if (statement.as<ir::Break>() != nullptr) ends_.back().broken.join(known_);
    if (statement.as<ir::Continue>() != nullptr) ends_.back().continued.join(known_);
    if (is_jump(statement)) known_.is_reached = false;
  }

  void store(const Variable* variable, const ir::Expr& value) {
    const Least bound = least(value);
    known_.forget(variable);
    set_least(variable, bound);
  }

  void run(const ir::If& branch) {
    Knowledge other = known_;
    assume(branch.condition, true);
    run(branch.then);
    std::swap(known_, other);
    assume(branch.condition, false);
    run(branch.otherwise);
    known_.join(other);
  }

  void run(const ir::Match& match) {
    const Knowledge before = known_;
    Knowledge after{.is_reached = false};
    for (const ir::Match::Arm& arm : match.arms) {
      known_ = before;
      run(arm.body);
      after.join(known_);
    }
    known_ = std::move(after);
  }

  // Each variable that the loop writes is taken to stay natural, until a pass shows otherwise. A
  // doubt is never lifted, so nested loops don't multiply the work.
  void run(const ir::Loop& loop) {
    if (loop.range) {
      mark(loop.range->from);
      mark(loop.range->to);
    }
    const Knowledge before = known_;
    std::set<const Variable*>& doubted = doubted_[&loop];
    const auto doubt = [&](const Knowledge& at) {
      const std::size_t count = doubted.size();
      for (const Variable* variable : loop.writes) {
        if (at.is_reached && !reaches_zero(at.least_of(variable))) doubted.insert(variable);
      }
      return doubted.size() != count;
    };
    doubt(before);
    for (Ends ends;; known_ = before) {
      ends = pass(loop, doubted);
      if (doubt(ends.continued)) continue;
      known_ = std::move(ends.broken);
      return;
    }
  }

  Ends pass(const ir::Loop& loop, const std::set<const Variable*>& doubted) {
    const Least first = loop.range ? least(loop.range->from) : Least();
    for (const Variable* variable : loop.writes) {
      known_.forget(variable);
      if (!doubted.contains(variable)) set_least(variable, 0);
    }
    if (loop.range) set_least(loop.range->index, first);
    for (const ir::Expr& invariant : loop.invariants) assume(invariant, true);
    if (!loop.range) mark(loop.condition);
    ends_.push_back({.broken = known_});
    if (!loop.range) assume(loop.condition, true);
    run(loop.body);
    Ends ends = std::move(ends_.back());
    ends_.pop_back();
    ends.continued.join(known_);
    return ends;
  }

  std::unordered_set<const ir::Expr*>& naturals_;
  Knowledge known_;
  std::vector<Ends> ends_;
  std::unordered_map<const ir::Loop*, std::set<const Variable*>> doubted_;
};

}  // namespace

Signs::Signs(const ir::Function& function) {
  Analysis analysis(naturals_);
  parameters_ = analysis.enter(function);
  analysis.run(function);
}

}  // namespace b17::backend_rust
