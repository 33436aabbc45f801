// Guesses at what falls with each pass of a loop, and with each recursive call.
#include "b17/kit/measures.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include "b17/views.hpp"
#include "guesses/guessers.hpp"

namespace b17::lower {
namespace {

// Each one that fails costs another generation of the item's goals.
constexpr std::size_t kMostMeasures = 8;

void add_measure(GhostTerms& measures, GhostTerm measure) {
  const bool is_new = std::ranges::count(measures, measure.shown, &GhostTerm::shown) == 0;
  if (is_new && measures.size() < kMostMeasures) measures.push_back(std::move(measure));
}

GhostTerm at_least_zero(const GhostTermBuilder& terms, const GhostTerm& value) {
  const GhostTerm zero = terms.number(0);
  return GhostTermBuilder::choice(terms.binary(Kind::Less, value, zero), zero, value);
}

// Each test in a loop's condition gives an amount that is positive while the test passes.
class LoopMeasures {
 public:
  explicit LoopMeasures(const LoopChanges& changes) : changes_(changes), terms_(changes.now()) {}

  GhostTerms run() {
    look_at(view::While(changes_.loop()).condition, true);
    GhostTerms measures;
    const bool has_several = amounts_.size() + flags_.size() > 1;
    if (has_several && has_alternatives_) add_measure(measures, sum());
    if (!amounts_.empty()) add_measure(measures, amounts_.front());
    if (has_several) add_measure(measures, sum());
    for (const GhostTerm& amount : amounts_) add_measure(measures, amount);
    for (const GhostTerm& amount : others_) add_measure(measures, amount);
    if (measures.empty()) measures.push_back(terms_.number(0));
    return measures;
  }

 private:
  // The loop goes on while the test has this truth value.
  void look_at(Term test, bool truth) {
    const Kind kind = test.kind();
    if (kind == Kind::Not) return look_at(view::Unary(test).operand, !truth);
    if (is_one_of(kind, Kind::And, Kind::Or)) {
      has_alternatives_ |= truth == (kind == Kind::Or);
      for (const Term operand : test.operands()) look_at(operand, truth);
      return;
    }
    if (!changes_.may_change(test)) return;
    if (is_comparison(kind)) return look_at_comparison(test, truth);
    const auto value = terms_.from(kind == Kind::Is ? view::Is(test).subject : test);
    if (!value) return;
    if (kind == Kind::Is) return look_at_structure(*value);
    flags_.push_back(GhostTermBuilder::choice(*value, terms_.number(truth ? 1 : 0),
                                              terms_.number(truth ? 0 : 1)));
  }

  void look_at_structure(const GhostTerm& value) {
    if (is_measurable(value.type)) amounts_.push_back(terms_.size(value));
  }

  void look_at_comparison(Term test, bool truth) {
    const Kind kind = test.kind();
    const view::Binary sides(test);
    auto low = terms_.from(sides.left);
    auto high = terms_.from(sides.right);
    if (!terms_.module().type_of(sides.left).is_integer()) {
      if (const auto& value = low ? low : high) look_at_structure(*value);
      return;
    }
    if (!low || !high || sides.left.kind() == Kind::Idx || sides.right.kind() == Kind::Idx) {
      look_at_counters(test);
      if (low && high) others_.push_back(terms_.distance(*low, *high));
      return;
    }
    if (is_one_of(kind, Kind::Equal, Kind::NotEqual)) {
      if (truth == (kind == Kind::NotEqual)) amounts_.push_back(terms_.distance(*low, *high));
      if (changes_.may_change(sides.left) && changes_.may_change(sides.right)) {
        others_.push_back(terms_.binary(Kind::Add, *low, *high));
      }
      return look_at_counters(test);
    }
    if (truth == is_one_of(kind, Kind::Greater, Kind::GreaterEqual)) std::swap(low, high);
    const bool is_strict = truth == is_one_of(kind, Kind::Less, Kind::Greater);
    const GhostTerm gap = terms_.difference(*high, *low);
    amounts_.push_back(is_strict ? gap : terms_.plus(gap, 1));
    // A square grows as its root does, which is easier to prove.
    if (sides.left.kind() != Kind::Multiply) return;
    if (const auto root = terms_.from(view::Binary(sides.left).left)) {
      others_.push_back(terms_.difference(*high, *root));
    }
  }

  // In a test such as `v[i] != 0` or `x % 2 == 0`, it is `i` or `x` that moves.
  void look_at_counters(Term test) {
    walk(test, [&](Term term) {
      if (!is_fixed_place(term) || !changes_.may_change(term)) return;
      const auto counter = terms_.from(term);
      if (!counter || !counter->type.is_integer()) return;
      const Term above = term.parent();
      const auto sequence =
          above.kind() == Kind::Idx ? terms_.from(view::Binary(above).left) : std::nullopt;
      if (sequence) others_.push_back(terms_.difference(terms_.size(*sequence), *counter));
      if (is_one_of(above.kind(), Kind::ShiftLeft, Kind::ShiftRight) &&
          view::Binary(above).right == term) {
        others_.push_back(terms_.difference(
            terms_.number(terms_.module().type_of(above).format().bits), *counter));
      }
      others_.push_back(terms_.distance(*counter, terms_.number(0)));
    });
  }

  GhostTerm sum() const {
    GhostTerms parts = flags_;
    for (const GhostTerm& amount : amounts_) parts.push_back(at_least_zero(terms_, amount));
    parts.resize(std::min(parts.size(), kMostMeasures));
    GhostTerm total = parts.front();
    for (std::size_t i = 1; i < parts.size(); ++i)
      total = terms_.binary(Kind::Add, total, parts[i]);
    return total;
  }

  const LoopChanges& changes_;
  const GhostTermBuilder& terms_;
  GhostTerms amounts_;
  GhostTerms flags_;   // 1 while a bool lets the loop go on
  GhostTerms others_;  // less likely
  bool has_alternatives_ = false;
};

// The slots of the parameters that some call gives another value, of an item that is alone in its
// group.
std::set<std::uint32_t> changed_parameters(const Module& module, const Item& item) {
  std::set<std::uint32_t> changed;
  for (const Term call : recursive_calls(module, item)) {
    const Terms arguments = view::Call(call).arguments;
    for (std::uint32_t at = 0; at < arguments.size(); ++at) {
      Term argument = arguments[at];
      if (argument.kind() == Kind::Borrow) argument = view::Unary(argument).operand;
      const bool is_same =
          argument.kind() == Kind::Variable && &module.variable(argument) == item.parameters[at];
      if (!is_same) changed.insert(at);
    }
  }
  return changed;
}

// Data first and integers last, so that the members of a group agree on what each part is.
GhostTerms sizes_of(const GhostTermBuilder& terms, ir::Variables parameters) {
  std::ranges::stable_sort(parameters, {}, [](const Variable* each) {
    return std::pair(each->type.is_integer(), each->type.is_sequence());
  });
  GhostTerms sizes;
  for (const Variable* each : parameters)
    sizes.push_back(terms.size(GhostTermBuilder::read(*each)));
  return sizes;
}

// The gaps between terms that the item compares, such as `hi - lo` and `len(v) - i`.
GhostTerms gaps_in(const GhostTermBuilder& terms, const Item& item,
                   const std::set<std::uint32_t>& changed) {
  const Module& module = terms.module();
  GhostTerms gaps;
  const auto look_at_comparison = [&](Term term) {
    if (!is_comparison(term.kind())) return;
    bool moves = false;
    walk(term, [&](Term each) {
      moves |= each.kind() == Kind::Variable && changed.contains(module.variable(each).slot);
    });
    const view::Binary sides(term);
    const auto left = terms.from(sides.left);
    const auto right = terms.from(sides.right);
    if (!moves || !left || !right || !module.type_of(sides.left).is_integer()) return;
    if (sides.left.kind() == Kind::Idx || sides.right.kind() == Kind::Idx) return;
    for (const auto& [high, low] : {std::pair(*right, *left), std::pair(*left, *right)}) {
      if (high.shown != build::integer(0)) add_measure(gaps, terms.difference(high, low));
    }
  };
  if (item.body) walk(item.body, look_at_comparison);
  for (const Term clause : item.preconditions) walk(clause, look_at_comparison);
  return gaps;
}

}  // namespace

GhostTerms guess_loop_measures(const LoopChanges& changes) { return LoopMeasures(changes).run(); }

// A call may be of another instance, which must have the same measure. So every choice here goes by
// the types as the item declares them.
GhostTerms guess_function_measures(const Module& module, const ir::Function& function) {
  const Item& item = *function.instance.item;
  const GhostTermBuilder terms(module, [&](const Variable& variable) -> std::optional<GhostTerm> {
    if (variable.role != Variable::Role::Parameter) return std::nullopt;
    return GhostTermBuilder::read(*function.parameters[variable.slot]);
  });
  const bool is_alone = item.group.size() <= 1;
  const auto changed = is_alone ? changed_parameters(module, item) : std::set<std::uint32_t>();
  ir::Variables measured;
  for (std::uint32_t at = 0; at < item.parameters.size(); ++at) {
    if (is_measurable(item.parameters[at]->type) && (!is_alone || changed.contains(at))) {
      measured.push_back(function.parameters[at]);
    }
  }
  const GhostTerms sizes = sizes_of(terms, measured);
  if (sizes.empty()) return {terms.number(0)};
  if (!is_alone) return {guess_group_measure(terms, function, sizes)};
  GhostTerms measures{terms.tuple(sizes)};
  if (const auto unread = unread_in_cursor(terms, function)) add_measure(measures, *unread);
  for (const GhostTerm& gap : gaps_in(terms, item, changed)) add_measure(measures, gap);
  for (const GhostTerm& size : sizes) add_measure(measures, size);
  return measures;
}

}  // namespace b17::lower
