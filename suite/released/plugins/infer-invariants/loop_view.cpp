#include "loop_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <b17/support/integer.hpp>

namespace b17::infer {
namespace {

// A larger literal is no step of a counter, and sums of smaller ones can't overflow.
constexpr std::size_t kWidestStep = 32;

bool is_assignment(Term term) { return term.kind() == Kind::Set || term.kind() == Kind::GhostSet; }

bool is_write(Term term) {
  return is_assignment(term) || term.kind() == Kind::SetIdx || term.kind() == Kind::Push ||
         term.kind() == Kind::Replace;
}

// Locals never share a name within an item, so the spelling is enough.
bool writes_whole(Term term, const Variable& variable) {
  return is_write(term) && term[1].text() == variable.name;
}

// What a statement adds to an integer, or to a vector's length; 0 if that isn't plain.
std::int64_t step_in(Term term, const Variable& variable) {
  if (!writes_whole(term, variable)) return 0;
  if (term.kind() == Kind::Push) return 1;
  if (!is_assignment(term)) return 0;
  const Term value = term[2];
  if (value.kind() != Kind::Add && value.kind() != Kind::Subtract) return 0;
  const bool swapped = value.kind() == Kind::Add && value[2].text() == variable.name;
  const auto amount = Integer::parse(value[swapped ? 1 : 2].text());
  if (value[swapped ? 2 : 1].text() != variable.name || !amount) return 0;
  if (amount->bit_width() > kWidestStep) return 0;
  return value.kind() == Kind::Add ? amount->to_i64() : -amount->to_i64();
}

}  // namespace

LoopView::LoopView(const Module& module, const Item& item, Term statement)
    : module_(module), item_(item), statement_(statement) {
  walk(statement, [this](Term term) {
    if (!is_write(term)) return;
    const Term root = place_root(term[1]);
    const Variable& variable = module_.variable(root);
    if (!sees(variable) || !written_.insert(&variable).second) return;
    if (!variable.type.is_integer() && !variable.type.is_sequence()) return;
    quantities_.push_back({.variable = &variable,
                           .text = variable.type.is_integer() ? print(root) : length_of(root),
                           .start = start_of(variable),
                           .step = step_of(variable)});
  });
  std::ranges::sort(quantities_, {}, [](const Quantity& each) { return each.variable->slot; });
  note_comparisons(Loop(statement).condition);
}

bool LoopView::sees(const Variable& variable) const {
  using Role = Variable::Role;
  if (variable.role != Role::Local && variable.role != Role::Pattern) {
    return variable.role == Role::Parameter;
  }
  Term declarer = variable.declaration;
  while (declarer && !is_statement(declarer.kind()) && declarer.parent().kind() != Kind::Case) {
    declarer = declarer.parent();
    if (is_item(declarer.kind())) return false;
  }
  // A branch that is one statement has a scope to itself.
  return declarer.parent().kind() != Kind::IfStmt &&
         declarer.span().end <= statement_.span().begin &&
         declarer.parent().span().end >= statement_.span().end;
}

bool LoopView::can_state(Term term) const {
  switch (term.kind()) {
    case Kind::Integer:
      return true;
    case Kind::Variable:
      return sees(module_.variable(term));
    case Kind::Field:
    case Kind::Get:
      return can_state(term[1]);
    case Kind::Add:
    case Kind::Subtract:
    case Kind::Multiply:
    case Kind::Divide:
    case Kind::Neg:
    case Kind::Len:
    case Kind::Idx:
    case Kind::Tuple:
      return std::ranges::all_of(term.operands(), [this](Term part) { return can_state(part); });
    default:
      return false;
  }
}

bool LoopView::moves(Term term) const {
  if (term.kind() == Kind::Variable) return written_.contains(&module_.variable(term));
  return std::ranges::any_of(term.children(), [this](Term part) { return moves(part); });
}

const Quantity* LoopView::counter(Term term) const {
  if (term.kind() != Kind::Variable) return nullptr;
  const auto found = std::ranges::find(quantities_, term.text(), &Quantity::text);
  return found == quantities_.end() ? nullptr : &*found;
}

void LoopView::note_comparisons(Term condition) {
  const Kind kind = condition.kind();
  if (kind == Kind::And || kind == Kind::Or || kind == Kind::Not) {
    for (const Term operand : condition.operands()) note_comparisons(operand);
  }
  if (kind < Kind::Equal || kind > Kind::GreaterEqual || !moves(condition)) return;
  const Term left = condition[1];
  const Term right = condition[2];
  if (!module_.type_of(left).is_integer() || !can_state(left) || !can_state(right)) return;
  const bool either_way = kind <= Kind::NotEqual || condition.parent().kind() == Kind::Not;
  const bool rising = kind == Kind::Less || kind == Kind::LessEqual;
  if (either_way || rising) comparisons_.push_back({left, right});
  if (either_way || !rising) comparisons_.push_back({right, left});
}

// The last value that the text gives it before the loop, and the steps since.
std::string LoopView::start_of(const Variable& variable) const {
  const Term declarer = variable.declaration.parent();
  Term value = is_statement(declarer.kind()) ? declarer.back() : Term();
  std::int64_t steps = 0;
  for (const Term sibling : statement_.parent().children()) {
    if (sibling == statement_) break;
    if (const std::int64_t step = step_in(sibling, variable); step != 0) {
      steps += step;
    } else if (is_assignment(sibling) && writes_whole(sibling, variable)) {
      value = sibling[2];
      steps = 0;
    }
  }
  if (!value) return {};
  if (value.kind() == Kind::VecNew) return plus("0", steps);
  if (value.kind() == Kind::SeqBuild)
    return can_state(value[1]) ? plus(print(value[1]), steps) : "";
  if (!can_state(value)) return {};
  return plus(variable.type.is_integer() ? print(value) : length_of(value), steps);
}

// The sum of the steps that every pass takes, or else one that some passes take.
std::int64_t LoopView::step_of(const Variable& variable) const {
  std::int64_t step = 0;
  for (const Term each : Loop(statement_).body) step += step_in(each, variable);
  walk(statement_, [&](Term term) {
    if (step == 0) step = step_in(term, variable);
  });
  return step;
}

std::string length_of(Term sequence) { return fmt::format("(len {})", print(sequence)); }

std::string plus(const std::string& term, std::int64_t amount) {
  if (const auto literal = Integer::parse(term)) return (*literal + amount).str();
  if (amount == 0) return term;
  return amount > 0 ? fmt::format("(+ {} {})", term, amount)
                    : fmt::format("(- {} {})", term, -amount);
}

}  // namespace b17::infer
