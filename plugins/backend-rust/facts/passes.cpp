#include "facts/passes.hpp"

#include <algorithm>
#include <cstddef>

#include "facts/traversal.hpp"

namespace b17::backend_rust {
namespace {

using ir::Op;

constexpr std::int64_t kWidestWindow = 1 << 20;

// Whether a write to the place leaves the lengths of its variable, and of its fields, as they are.
bool is_inside_a_sequence(const ir::Expr& place) {
  const auto* step = place.as<ir::Operation>();
  return step != nullptr &&
         (step->op != Op::Project || is_inside_a_sequence(step->operands.front()));
}

// s and n, if it is `len(s) / n`; `len(s)` is `len(s) / 1`.
struct Fraction {
  const Variable* sequence = nullptr;
  std::int64_t divisor = 1;
};

Fraction fraction_of(const ir::Expr& expr) {
  const ir::Operation* quotient = expr.as(Op::Divide);
  const ir::Operation* length =
      (quotient != nullptr ? quotient->operands.front() : expr).as(Op::Length);
  const std::int64_t divisor =
      quotient != nullptr ? small_number(quotient->operands.back()).value_or(0) : 1;
  if (length == nullptr || divisor == 0) return {};
  return {variable_of(length->operands.front()), divisor};
}

bool has_own_jump(const ir::Block& block) {
  return std::ranges::any_of(block.statements, [](const ir::Stmt& statement) {
    if (statement.ghost || statement.as<ir::Loop>() != nullptr) return false;
    bool found = statement.as<ir::Break>() != nullptr || statement.as<ir::Continue>() != nullptr;
    ir::for_each_part(
        statement, [](const ir::Expr&) {},
        [&](const ir::Block& inner) { found = found || has_own_jump(inner); });
    return found;
  });
}

void add_certain(const ir::Expr& expr, std::vector<const ir::Expr*>& found) {
  if (expr.ghost) return;
  found.push_back(&expr);
  for (const ir::Expr* operand : certain_operands(expr)) add_certain(*operand, found);
}

}  // namespace

Passes::Passes(const ir::Function& function, Term origin, const ir::Loop& loop)
    : function_(function), origin_(origin), loop_(loop), may_skip_(has_own_jump(loop.body)) {
  find_count();
  if (!count_) return;
  lines_[count_->counter] = {.stride = 1};
  each_statement(loop.body, [&](const ir::Stmt& statement) { note(statement); });
  if (!may_skip_ && !may_leave_) find_certain();
}

// A `while` counts if it is `while k < n { … k += 1; … }`, where nothing else writes k or n.
void Passes::find_count() {
  if (loop_.range) {
    if (!loop_.range->is_closed) count_ = Count{loop_.range->index, &loop_.range->to};
    return;
  }
  const ir::Operation* test = loop_.condition.as(Op::Less);
  const Variable* counter = test != nullptr ? variable_of(test->operands.front()) : nullptr;
  if (counter == nullptr || !is_fixed(test->operands.back())) return;
  std::size_t writes = 0;
  each_statement(loop_.body, [&](const ir::Stmt& statement) {
    for (const ir::Expr* place : written_places(statement))
      writes += &ir::root_of(*place) == counter ? 1U : 0U;
  });
  for (const ir::Stmt& statement : loop_.body.statements) {
    const auto* assign = statement.ghost ? nullptr : statement.as<ir::Assign>();
    if (writes != 1 || assign == nullptr || variable_of(assign->place) != counter) continue;
    const ir::Operation* sum = assign->value.as(Op::Add);
    if (sum == nullptr || variable_of(sum->operands.front()) != counter) continue;
    if (small_number(sum->operands.back()) != 1) continue;
    increment_ = &statement;
    count_ = Count{counter, &test->operands.back()};
  }
}

void Passes::note(const ir::Stmt& statement) {
  const auto* call = statement.as<ir::Call>();
  const Item* callee = call != nullptr ? call->callee.instance.item : nullptr;
  may_leave_ = may_leave_ || statement.as<ir::Return>() != nullptr ||
               statement.as<ir::Panic>() != nullptr ||
               (callee != nullptr && (callee->effects.panic || callee->effects.diverge)) ||
               (statement.as<ir::Loop>() != nullptr && function_.instance.item->effects.diverge);
  const bool is_swap = call != nullptr && call->callee.intrinsic == ir::Intrinsic::Swap;
  for (const ir::Expr* place : written_places(statement)) {
    if (!is_swap && !is_inside_a_sequence(*place)) resized_.insert(&ir::root_of(*place));
  }
  const auto* let = statement.as<ir::Let>();
  if (let == nullptr || let->variable->is_mutable) return;
  if (const std::optional<Line> value = line(let->value)) lines_[let->variable] = *value;
}

void Passes::find_certain() {
  for (const ir::Stmt& statement : loop_.body.statements) {
    if (&statement == increment_) return;
    if (statement.ghost || statement.as<ir::Loop>() != nullptr) continue;
    ir::for_each_part(
        statement, [&](const ir::Expr& part) { add_certain(part, certain_); },
        [](const ir::Block&) {});
  }
}

std::optional<Passes::Line> Passes::line(const ir::Expr& expr) const {
  if (const std::optional<std::int64_t> number = small_number(expr)) return Line{.offset = *number};
  if (const auto known = lines_.find(variable_of(expr)); known != lines_.end())
    return known->second;
  const auto* operation = unconverted(expr).as<ir::Operation>();
  if (operation == nullptr || !is_one_of(operation->op, Op::Add, Op::Multiply)) return std::nullopt;
  const std::optional<Line> a = line(operation->operands.front());
  const std::optional<Line> b = line(operation->operands.back());
  if (!a || !b) return std::nullopt;
  Line result{a->stride + b->stride, a->offset + b->offset};
  if (operation->op == Op::Multiply) {
    if (a->stride != 0 && b->stride != 0) return std::nullopt;
    result = {(a->stride * b->offset) + (b->stride * a->offset), a->offset * b->offset};
  }
  if (std::max(result.stride, result.offset) > kWidestWindow) return std::nullopt;
  return result;
}

bool Passes::is_written(const Variable* variable) const {
  return std::ranges::count(loop_.writes, variable) != 0;
}

bool Passes::is_outer(const Variable* variable) const {
  return is_written(variable) || !is_within(variable->declaration, origin_);
}

// Whether it is cheap to evaluate, and has one value throughout the loop.
bool Passes::is_fixed(const ir::Expr& expr) const {
  if (const auto* read = expr.as<ir::Read>()) return !read->moves && !is_written(read->variable);
  const auto* operation = expr.as<ir::Operation>();
  if (operation == nullptr) return expr.as<ir::Number>() != nullptr;
  return is_one_of(operation->op, Op::Length, Op::Project, Op::Convert, Op::Add, Op::Subtract,
                   Op::Divide) &&
         std::ranges::all_of(operation->operands,
                             [&](const ir::Expr& each) { return is_fixed(each); });
}

bool Passes::starts_from_zero() const {
  return count_ && loop_.range && small_number(loop_.range->from) == 0;
}

void Passes::add_access(std::vector<Window>& windows, const ir::Expr& expr) const {
  const auto* step = expr.as<ir::Operation>();
  if (step == nullptr || !is_one_of(step->op, Op::Element, Op::Slice)) return;
  const ir::Expr& sequence = step->operands.front();
  const auto* read = sequence.as<ir::Read>();
  const std::optional<Line> from = line(step->operands[1]);
  const std::optional<Line> to = line(step->operands.back());
  if (read == nullptr || !is_outer(read->variable) || !from || !to) return;
  const bool is_slice = step->op == Op::Slice;
  if (from->stride < 2 || to->stride != from->stride || from->offset > to->offset) return;
  if (to->offset + (is_slice ? 0 : 1) > from->stride) return;

  auto window = std::ranges::find_if(windows, [&](const Window& each) {
    return variable_of(*each.sequence) == read->variable && each.stride == from->stride;
  });
  if (window == windows.end()) {
    window = windows.insert(window, {&sequence, from->stride, is_written(read->variable)});
  }
  window->accesses.push_back(
      {&expr, from->offset, is_slice ? std::optional(to->offset) : std::nullopt});
}

// Whether the sequence has a whole window for each pass.
bool Passes::is_whole(const Window& window) const {
  const Fraction passes = fraction_of(loop_.range->to);
  if (passes.sequence == variable_of(*window.sequence) && passes.divisor >= window.stride)
    return true;
  return std::ranges::any_of(window.accesses, [&](const Window::Access& access) {
    return access.to.value_or(access.from + 1) == window.stride &&
           std::ranges::count(certain_, access.expr) != 0;
  });
}

std::vector<Window> Passes::windows() const {
  std::vector<Window> windows;
  if (!starts_from_zero()) return windows;
  each_expression(loop_.body, [&](const ir::Expr& expr) { add_access(windows, expr); });
  // The windows borrow the sequence for the whole loop.
  std::erase_if(windows, [&](const Window& window) {
    const Variable* variable = variable_of(*window.sequence);
    return !is_whole(window) || variable == loop_.range->sequence ||
           (window.is_written && uses_in(loop_.body, variable) != window.accesses.size());
  });
  return windows;
}

std::vector<Growth> Passes::growths() const {
  std::vector<Growth> growths;
  // A loop that leaves early must not be given room for far more than the memory that it reads.
  if (!starts_from_zero() || may_skip_) return growths;
  if (may_leave_ && fraction_of(loop_.range->to).sequence == nullptr) return growths;
  for (const ir::Stmt& statement : loop_.body.statements) {
    const auto* push = statement.ghost ? nullptr : statement.as<ir::Push>();
    const Variable* variable = push != nullptr ? variable_of(push->place) : nullptr;
    if (variable == nullptr || !is_written(variable)) continue;
    auto growth = std::ranges::find(growths, variable,
                                    [](const Growth& each) { return variable_of(*each.vector); });
    if (growth == growths.end()) growth = growths.insert(growth, {&push->place});
    growth->pushes.push_back(push);
  }
  for (Growth& growth : growths) {
    const Variable* variable = variable_of(*growth.vector);
    const bool is_lent = std::ranges::count(function_.loans, variable, &ir::Loan::current) != 0;
    growth.is_only_pushed = variable->type.element().is_scalar() && !(is_lent && may_leave_) &&
                            uses_in(loop_.body, variable) == growth.pushes.size();
  }
  // One that is assigned or shortened may have no value yet, or never grow.
  std::erase_if(growths, [&](const Growth& growth) {
    std::size_t writes = 0;
    each_statement(loop_.body, [&](const ir::Stmt& statement) {
      for (const ir::Expr* place : written_places(statement)) {
        writes += variable_of(*place) == variable_of(*growth.vector) ? 1U : 0U;
      }
    });
    return writes != growth.pushes.size();
  });
  return growths;
}

std::vector<const ir::Expr*> Passes::spans() const {
  std::vector<const ir::Expr*> spans;
  if (!count_ || !is_fixed(*count_->end) || (loop_.range && !is_fixed(loop_.range->from)))
    return spans;
  for (const ir::Expr* expr : certain_) {
    const ir::Operation* element = expr->as(Op::Element);
    if (element == nullptr || variable_of(element->operands.back()) != count_->counter) continue;
    const ir::Expr& sequence = element->operands.front();
    const ir::Expr* root = &sequence;
    while (const ir::Operation* field = root->as(Op::Project)) root = &field->operands.front();
    // A row of a matrix, if neither changes.
    const ir::Operation* row = root->as(Op::Element);
    const auto is_steady = [&](const ir::Expr& each) {
      const Variable* variable = variable_of(each);
      return variable != nullptr && is_outer(variable) && !is_written(variable);
    };
    const Variable* variable = variable_of(*root);
    const bool keeps_length = row != nullptr ? std::ranges::all_of(row->operands, is_steady)
                                             : variable != nullptr && is_outer(variable) &&
                                                   (!resized_.contains(variable) ||
                                                    variable->type.kind() == TypeKind::Slice);
    if (keeps_length && (variable == nullptr || fraction_of(*count_->end).sequence != variable))
      spans.push_back(&sequence);
  }
  return spans;
}

}  // namespace b17::backend_rust
