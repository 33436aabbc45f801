#include "b17/kit/loop_view.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "b17/kit/analysis.hpp"

namespace b17::invariants {
namespace {

// A larger literal is no step of a counter, and sums of smaller ones can't overflow.
constexpr std::size_t kWidestStep = 32;

bool is_assignment(Term term) { return is_one_of(term.kind(), Kind::Set, Kind::GhostSet); }

}  // namespace

LoopView::LoopView(const Module& module, const Item& item, Term statement)
    : module_(module), item_(item), statement_(statement), parts_(statement) {
  for (const Term write : writes_in(statement)) {
    const Variable& variable = written_variable(module, write);
    if (!sees(variable)) continue;
    if (!writes_.contains(&variable)) written_.push_back(&variable);
    writes_[&variable].push_back(write);
  }
  for (const Variable* variable : written_) {
    if (!variable->type.is_integer() && !variable->type.is_sequence()) continue;
    const build::Node name = build::variable(variable->name);
    quantities_.push_back({.variable = variable,
                           .term = variable->type.is_integer() ? name : build::length(name),
                           .start = start_of(*variable),
                           .step = step_of(*variable)});
  }
  std::ranges::sort(quantities_, {}, [](const Quantity& each) { return each.variable->slot; });
  if (parts_.condition) {
    note_comparisons(parts_.condition);
    return;
  }
  build::Node start = build::integer(0);
  if (!parts_.element) {
    const Term from = view::Range(parts_.source).from;
    start = can_state(from) && !moves(from) ? build::copy(from) : build::Node();
  }
  quantities_.push_back({.variable = module.meaning(parts_.index).variable,
                         .term = index_of(item, statement),
                         .start = start,
                         .step = 1});
}

const std::vector<Term>& LoopView::writes_to(const Variable& variable) const {
  static const std::vector<Term> kNone;
  const auto found = writes_.find(&variable);
  return found == writes_.end() ? kNone : found->second;
}

bool LoopView::sees(const Variable& variable) const {
  using enum Variable::Role;
  if (variable.declaration == parts_.index) return true;
  return is_one_of(variable.role, Parameter, Local, Pattern) && variable.is_visible_at(statement_);
}

bool LoopView::can_state(Term term) const {
  using enum Kind;
  const Kind kind = term.kind();
  if (kind == Variable) return sees(module_.variable(term));
  if (is_one_of(kind, Field, Get)) return can_state(view::Projection(term).subject);
  return is_one_of(kind, Integer, Add, Subtract, Multiply, Divide, Neg, Len, Idx, Tuple) &&
         std::ranges::all_of(term.operands(), [this](Term part) { return can_state(part); });
}

bool LoopView::is_plain(Term term) const {
  if (term.kind() == Kind::Variable) return sees(module_.variable(term));
  return is_one_of(term.kind(), Kind::Integer, Kind::Add, Kind::Subtract, Kind::Len) &&
         std::ranges::all_of(term.operands(), [this](Term part) { return is_plain(part); });
}

bool LoopView::moves(Term term) const {
  if (term.kind() == Kind::Variable) return writes_.contains(&module_.variable(term));
  return std::ranges::any_of(term.children(), [this](Term part) { return moves(part); });
}

bool LoopView::names(Term term, const Variable& variable) const {
  return term.kind() == Kind::Variable && &module_.variable(term) == &variable;
}

const Quantity* LoopView::counter(Term term) const {
  const auto found = std::ranges::find_if(quantities_, [&](const Quantity& quantity) {
    return quantity.variable != nullptr && !quantity.is_length() && names(term, *quantity.variable);
  });
  return found == quantities_.end() ? nullptr : &*found;
}

Term LoopView::amount_of(Term write, Kind operation) const {
  const Term value = view::Write(write).value;
  if (!value || value.kind() != operation) return {};
  const view::Binary sum(value);
  return names(sum.left, written_variable(module_, write)) ? sum.right : Term();
}

void LoopView::note_comparisons(Term condition) {
  const Kind kind = condition.kind();
  if (is_one_of(kind, Kind::And, Kind::Or, Kind::Not)) {
    for (const Term operand : condition.operands()) note_comparisons(operand);
  }
  const bool is_equation = is_one_of(kind, Kind::Equal, Kind::NotEqual);
  const bool rising = is_one_of(kind, Kind::Less, Kind::LessEqual);
  const bool falling = is_one_of(kind, Kind::Greater, Kind::GreaterEqual);
  if (!(is_equation || rising || falling) || !moves(condition)) return;
  const auto [left, right] = view::Binary(condition);
  if (!module_.type_of(left).is_integer() || !can_state(left) || !can_state(right)) return;
  const bool either_way = is_equation || condition.parent().kind() == Kind::Not;
  if (either_way || rising) comparisons_.push_back({left, right});
  if (either_way || falling) comparisons_.push_back({right, left});
}

// What a statement adds to an integer, or to a vector's length; 0 if that isn't plain.
std::int64_t LoopView::step_in(Term statement, const Variable& variable) const {
  if (!writes_place(statement.kind()) || !names(view::Write(statement).place, variable)) return 0;
  if (describe(statement.kind()).writes == Writes::End) return 1;
  const Term value = view::Write(statement).value;
  if (!is_assignment(statement) || !is_one_of(value.kind(), Kind::Add, Kind::Subtract)) return 0;
  const view::Binary sum(value);
  const bool swapped = value.kind() == Kind::Add && names(sum.right, variable);
  const Term amount = swapped ? sum.left : amount_of(statement, value.kind());
  if (!amount || amount.kind() != Kind::Integer) return 0;
  const Integer number = *Integer::parse(amount.text());
  if (number.bit_width() > kWidestStep) return 0;
  return value.kind() == Kind::Add ? number.to_i64() : -number.to_i64();
}

// The sum of the steps that every pass takes, or else one that some passes take.
std::int64_t LoopView::step_of(const Variable& variable) const {
  std::int64_t step = 0;
  for (const Term each : parts_.body) step += step_in(each, variable);
  for (const Term write : writes_to(variable)) {
    if (step == 0) step = step_in(write, variable);
  }
  return step;
}

// The last value that it is given before the loop, and the steps since.
build::Node LoopView::start_of(const Variable& variable) const {
  Term value = declared_value(variable);
  std::int64_t steps = 0;
  for (const Term sibling : statement_.parent().children()) {
    if (sibling == statement_) break;
    if (const std::int64_t step = step_in(sibling, variable); step != 0) {
      steps += step;
    } else if (is_assignment(sibling) && names(view::Write(sibling).place, variable)) {
      value = view::Write(sibling).value;
      steps = 0;
    }
  }
  if (!value) return {};
  if (value.kind() == Kind::VecNew) return build::integer(steps);
  if (value.kind() == Kind::VecLit) return build::integer(std::ssize(value.operands()) + steps);
  const bool is_built = value.kind() == Kind::SeqBuild;
  if (is_built) value = view::SeqBuild(value).count;
  if (!can_state(value)) return {};
  const build::Node copy = build::copy(value);
  return build::plus(is_built || variable.type.is_integer() ? copy : build::length(copy), steps);
}

std::vector<Term> loops_of(const Item& item) {
  std::vector<Term> loops;
  if (!item.body) return loops;
  walk(item.body, [&](Term term) {
    if (is_loop(term.kind())) loops.push_back(term);
  });
  return loops;
}

build::Node index_of(const Item& item, Term loop) {
  const Term index = Loop(loop).index;
  if (index.kind() != Kind::Wildcard) return build::variable(index.text());
  // Nested loops need different names, so each level has a letter of its own.
  constexpr std::string_view kLetters = "ijk";
  std::size_t depth = 0;
  for (Term above = loop.parent(); above; above = above.parent()) {
    depth += is_loop(above.kind()) ? 1 : 0;
  }
  std::string name = depth < kLetters.size() ? std::string(kLetters.substr(depth, 1))
                                             : "i" + std::to_string(depth);
  const auto is_taken = [&](const auto& variable) {
    return variable->name == name &&
           (variable->is_visible_at(loop) || is_within(variable->declaration, loop));
  };
  while (std::ranges::any_of(item.variables, is_taken)) name += '_';
  return build::variable(name);
}

Term declared_value(const Variable& variable) {
  const Term let = variable.declaration.parent();
  const bool has_value =
      is_one_of(let.kind(), Kind::Let, Kind::LetMut, Kind::GhostLet, Kind::GhostLetMut);
  return has_value ? view::Let(let).value : Term();
}

build::Node declared_length(const Variable& sequence) {
  const Term value = declared_value(sequence);
  if (value && value.kind() == Kind::SeqBuild) return build::copy(view::SeqBuild(value).count);
  if (value && value.kind() == Kind::Variable) return build::length(build::copy(value));
  return {};
}

}  // namespace b17::invariants
