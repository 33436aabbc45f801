// Guesses about the integers and lengths that a loop changes.
#include <algorithm>
#include <cstddef>
#include <deque>
#include <optional>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"
#include "guesses/guessers.hpp"

namespace b17::lower {
namespace {

// Each guess costs the solver a question or two, so a huge loop gets them only for its first few.
constexpr std::size_t kMostQuantities = 32;
constexpr std::size_t kMostTermsEach = 8;

// An integer at a fixed place, the length of a sequence there, or a function's value in a
// condition.
struct Quantity {
  GhostTerm now;
  GhostTerm first;
  Growth growth;
  std::size_t terms = 0;    // that it has been compared with
  bool is_reset = false;    // to a literal or another variable, as a count of a run is
  bool is_divided = false;  // as a number is whose digits are taken
};

class BoundGuesser {
 public:
  explicit BoundGuesser(const LoopChanges& changes)
      : changes_(changes), terms_(changes.now()), module_(terms_.module()) {}

  GhostTerms run() {
    for (const Variable* variable : changes_.variables()) {
      for (const Change& change : changes_.changes_of(*variable)) {
        quantity_at(view::Write(change.write).place);
      }
    }
    const view::While parts(changes_.loop());
    if (parts.condition) look_for_comparisons(parts.condition, true);
    // The first that the condition compares, or else the first that only the body compares. It is
    // an index because the body adds quantities.
    const auto tested = static_cast<std::size_t>(
        std::ranges::find_if(quantities_, [](const Quantity& each) { return each.terms > 0; }) -
        quantities_.begin());
    for (const Term statement : parts.body) look_for_comparisons(statement, false);
    const std::optional<GhostTerm> passes = count_of_passes();
    for (const Quantity& quantity : quantities_) {
      guess_fixed_ends(quantity);
      if (passes && !is_counted_by(*passes, quantity)) {
        guess_pace(quantity, *passes);
      } else if (tested < quantities_.size() && quantity.terms == 0) {
        guess_pace_by(quantity, quantities_[tested]);
      }
    }
    return std::move(guesses_);
  }

 private:
  // Null unless the loop changes an integer or a length at this place.
  Quantity* quantity_at(Term place) {
    const bool is_applied = place.kind() == Kind::Apply && changes_.may_change(place);
    const auto value = is_applied || is_fixed_place(place) ? terms_.from(place) : std::nullopt;
    if (!value || (!value->type.is_integer() && !value->type.is_sequence())) return nullptr;
    const GhostTerm now = terms_.size(*value);
    for (Quantity& known : quantities_) {
      if (known.now.shown == now.shown) return &known;
    }
    if (quantities_.size() == kMostQuantities) return nullptr;
    const Growth growth = is_applied ? Growth() : changes_.growth_of(place);
    const auto first = changes_.at_first().from(place);
    const bool is_kept = growth.never_falls() && growth.never_rises();
    if (!first || is_kept || value->type.kind() == TypeKind::Slice) return nullptr;
    return &quantities_.emplace_back(Quantity{now, terms_.size(*first), growth});
  }

  void collect_quantities(Term term, std::vector<Quantity*>& found) {
    const Kind kind = term.kind();
    if (is_one_of(kind, Kind::Add, Kind::Subtract, Kind::Multiply, Kind::Cast)) {
      for (const Term operand : term.operands()) collect_quantities(operand, found);
    } else if (Quantity* quantity =
                   quantity_at(kind == Kind::Len ? view::Unary(term).operand : term)) {
      found.push_back(quantity);
    }
  }

  // An index is compared with its sequence's length, and a variable with what is stored in it.
  void look_for_comparisons(Term term, bool in_condition) {
    const Kind kind = term.kind();
    if (is_one_of(kind, Kind::Invariant, Kind::Assert, Kind::AssertBy, Kind::Forall, Kind::Exists))
      return;
    if (is_comparison(kind) && module_.type_of(view::Binary(term).left).is_integer()) {
      const auto [left, right] = view::Binary(term);
      compare(left, right);
      compare(right, left);
      if (in_condition && kind == Kind::LessEqual) guess_last_step(left, right);
      if (in_condition && kind == Kind::GreaterEqual) guess_last_step(right, left);
    } else if (is_one_of(kind, Kind::Idx, Kind::SetIdx)) {
      const Term index = kind == Kind::Idx ? view::Binary(term).right : view::Write(term).index;
      if (is_fixed_place(index)) compare(index, term.operands()[0]);
    } else if (is_one_of(kind, Kind::Set, Kind::GhostSet)) {
      const view::Write write(term);
      if (module_.type_of(write.place).is_integer()) look_at_store(write.place, write.value);
    }
    for (const Term child : term.children()) look_for_comparisons(child, in_condition);
  }

  void look_at_store(Term place, Term value) {
    Quantity* quantity = quantity_at(place);
    if (quantity == nullptr) return;
    const auto stored = is_fixed_place(value) ? terms_.from(value) : std::nullopt;
    quantity->is_reset |= stored || value.kind() == Kind::Integer;
    if (stored) compare(place, value);
    while (value.kind() == Kind::Cast) value = view::Binary(value).left;
    quantity->is_divided |= is_one_of(value.kind(), Kind::Divide, Kind::ShiftRight) &&
                            build::copy(view::Binary(value).left) == build::copy(place);
    if (!is_one_of(value.kind(), Kind::Remainder, Kind::BitAnd)) return;
    if (const auto limit = terms_.from(view::Binary(value).right)) {
      add(value.kind() == Kind::Remainder ? Kind::Less : Kind::LessEqual, quantity->now, *limit);
    }
  }

  void compare(Term side, Term other) {
    std::vector<Quantity*> found;
    collect_quantities(side, found);
    // An element is data, which a counter is seldom in order with.
    const auto value =
        found.empty() || other.kind() == Kind::Idx ? std::nullopt : terms_.from(other);
    if (!value) return;
    const GhostTerm bound = terms_.size(*value);
    const bool is_steady = value->type.is_sequence() || !changes_.may_change(other);
    const auto whole = terms_.from(side);
    for (Quantity* quantity : found) {
      if (quantity->terms == kMostTermsEach) continue;
      const std::size_t before = guesses_.size();
      guess_order(*quantity, quantity->now, bound, is_steady);
      if (whole) guess_order(*quantity, *whole, bound, is_steady);
      if (guesses_.size() > before) ++quantity->terms;
    }
  }

  // On the side that it moves away from, its first value says more than a steady bound does.
  void guess_order(const Quantity& quantity, const GhostTerm& value, const GhostTerm& bound,
                   bool is_steady) {
    for (const Kind order : {Kind::LessEqual, Kind::Less}) {
      if (!is_steady || !quantity.growth.never_rises()) add(order, value, bound);
      if (!is_steady || !quantity.growth.never_falls()) add(order, bound, value);
    }
  }

  // A loop that goes on while `low <= high` ends one step past that.
  void guess_last_step(Term low, Term high) {
    const auto left = terms_.from(low);
    const auto right = terms_.from(high);
    if (left && right && (changes_.may_change(low) || changes_.may_change(high))) {
      add(Kind::LessEqual, *left, terms_.plus(*right, 1));
    }
  }

  void guess_fixed_ends(const Quantity& quantity) {
    const Growth& growth = quantity.growth;
    const GhostTerm zero = terms_.number(0);
    if (!growth.never_rises()) add(Kind::LessEqual, quantity.first, quantity.now);
    if (!growth.never_falls()) add(Kind::LessEqual, quantity.now, quantity.first);
    if (growth.never_falls()) return;
    const Type type = quantity.now.type;
    const bool is_signed =
        type.is_sized_integer() ? type.format().is_signed : quantity.now.shown.kind() != Kind::Len;
    add(Kind::Less, zero, quantity.now);
    if (!is_signed) return;
    add(Kind::LessEqual, zero, quantity.now);
    if (growth.never_rises()) return;
    add(Kind::LessEqual, quantity.now, zero);
    add(Kind::Less, quantity.now, zero);
  }

  // By a `for` loop's index, or else by the first counter that each pass moves by one.
  std::optional<GhostTerm> count_of_passes() const {
    if (const auto& range = changes_.lowered().range) {
      return terms_.binary(Kind::Subtract, GhostTermBuilder::read(*range->index),
                           GhostTermBuilder::read(*range->first));
    }
    for (const auto& [now, first, growth, terms, is_reset, is_divided] : quantities_) {
      if (growth.least != growth.most) continue;
      if (growth.least == Integer(1)) return terms_.binary(Kind::Subtract, now, first);
      if (growth.least == Integer(-1)) return terms_.binary(Kind::Subtract, first, now);
    }
    return std::nullopt;
  }

  static bool is_counted_by(const GhostTerm& passes, const Quantity& quantity) {
    return std::ranges::count(passes.shown.children(), quantity.now.shown) != 0;
  }

  // With nothing else to count passes by, as where digits are counted, there can't be more of them
  // than the distance that the condition's own quantity has gone, nor than the bits that it has
  // lost.
  void guess_pace_by(const Quantity& counter, const Quantity& tested) {
    if (!counter.growth.never_falls() || !counter.growth.most) return;
    const Quantity rising{counter.now, counter.first, {.most = counter.growth.most}};
    if (tested.is_divided && tested.now.type.is_sized_integer()) {
      guesses_.push_back(terms_.within_leading_zeros(terms_.difference(counter.now, counter.first),
                                                     *counter.growth.most, tested.now));
    }
    if (!tested.growth.never_falls())
      guess_pace(rising, terms_.binary(Kind::Subtract, tested.first, tested.now));
    if (!tested.growth.never_rises())
      guess_pace(rising, terms_.binary(Kind::Subtract, tested.now, tested.first));
  }

  // This is what keeps a counter, a sum of bytes or a growing vector from overflowing.
  void guess_pace(const Quantity& quantity, const GhostTerm& passes) {
    const auto reach = [&](const Integer& step) {
      const GhostTerm distance =
          step == 1 ? passes : terms_.binary(Kind::Multiply, terms_.number(step), passes);
      return terms_.binary(Kind::Add, quantity.first, distance);
    };
    const auto& [least, most] = quantity.growth;
    if (!most && quantity.is_reset) add(Kind::LessEqual, quantity.now, reach(1));
    if (most && *most != 0) add(Kind::LessEqual, quantity.now, reach(*most));
    if (least && *least != 0) add(Kind::LessEqual, reach(*least), quantity.now);
  }

  void add(Kind order, const GhostTerm& left, const GhostTerm& right) {
    GhostTerm guess = terms_.binary(order, left, right);
    if (left.shown == right.shown || std::ranges::count(guesses_, guess.shown, &GhostTerm::shown))
      return;
    guesses_.push_back(std::move(guess));
  }

  const LoopChanges& changes_;
  const GhostTermBuilder& terms_;
  const Module& module_;
  std::deque<Quantity> quantities_;
  GhostTerms guesses_;
};

}  // namespace

GhostTerms guess_bounds(const LoopChanges& changes) { return BoundGuesser(changes).run(); }

}  // namespace b17::lower
