// Nothing here need be right, since every guess is proved. Products take their operands not to be
// negative, as counts seldom are.
#include "guesses/amount.hpp"

#include <algorithm>

namespace b17::lower {

struct Amount::Atom {
  std::optional<GhostTerm> steady;
  std::optional<Amount> least;
  std::optional<Amount> most;
  std::optional<GhostTerm> sequence;  // whose element at `index` it is the size of
  const Variable* index = nullptr;
};

namespace {

// Past this depth a term would cost the solver more than it could save its author.
constexpr std::size_t kDeepestTerm = 16;

Side opposite(Side side) { return side == Side::Most ? Side::Least : Side::Most; }

}  // namespace

Amount Amount::of(Atom atom) {
  Amount amount;
  amount.multiples_.push_back({1, std::make_shared<const Atom>(std::move(atom))});
  return amount;
}

Amount Amount::steady(const GhostTerm& term) {
  return term.shown.depth() > kDeepestTerm ? varying() : of({.steady = term});
}

Amount Amount::varying(std::optional<Amount> least, std::optional<Amount> most) {
  if (least && most && (*most - *least).number() == Integer(0)) return *most;
  return of({.least = least ? least->bound(Side::Least) : std::nullopt,
             .most = most ? most->bound(Side::Most) : std::nullopt});
}

Amount Amount::element_size(const GhostTermBuilder& terms, const GhostTerm& sequence,
                            const Variable& index) {
  return of({.least = Amount(1),
             .most = steady(terms.total_size(sequence)),
             .sequence = sequence,
             .index = &index});
}

Amount operator+(Amount left, const Amount& right) {
  left.constant_ = left.constant_ + right.constant_;
  for (const Amount::Multiple& added : right.multiples_) {
    const auto same = std::ranges::find_if(left.multiples_, [&](const Amount::Multiple& each) {
      const auto& one = each.atom->steady;
      const auto& other = added.atom->steady;
      return each.atom == added.atom || (one && other && one->shown == other->shown);
    });
    if (same == left.multiples_.end()) {
      left.multiples_.push_back(added);
    } else if (same->factor = same->factor + added.factor; same->factor == 0) {
      left.multiples_.erase(same);
    }
  }
  return left;
}

Amount operator*(const Integer& factor, Amount amount) {
  if (factor == 0) return Amount();
  amount.constant_ = factor * amount.constant_;
  for (Amount::Multiple& each : amount.multiples_) each.factor = factor * each.factor;
  return amount;
}

std::optional<Integer> Amount::number() const {
  return multiples_.empty() ? std::optional(constant_) : std::nullopt;
}

bool Amount::is_never_negative() const {
  return constant_ >= 0 && std::ranges::all_of(multiples_, [](const Multiple& each) {
           const auto& [term, least, most, sequence, index] = *each.atom;
           if (each.factor < 0) return false;
           if (!term) return least && least->is_never_negative();
           return is_one_of(term->shown.kind(), Kind::Len, Kind::Size, Kind::BitLength) ||
                  (term->type.is_sized_integer() && !term->type.format().is_signed);
         });
}

std::optional<Amount> Amount::bound(Side side) const {
  Amount total(constant_);
  for (const auto& [factor, atom] : multiples_) {
    const bool is_most = (factor > 0 ? side : opposite(side)) == Side::Most;
    std::optional<Amount> end = is_most ? atom->most : atom->least;
    if (atom->steady) end = of(*atom);
    if (!end) return std::nullopt;
    total = total + factor * *end;
  }
  return total;
}

bool Amount::has_element_size() const {
  return std::ranges::any_of(multiples_,
                             [](const Multiple& each) { return each.atom->index != nullptr; });
}

std::vector<std::pair<Integer, GhostTerm>> Amount::take_element_sizes(const Variable& index) {
  std::vector<std::pair<Integer, GhostTerm>> taken;
  std::erase_if(multiples_, [&](const Multiple& each) {
    const auto& sequence = each.atom->sequence;
    if (!sequence || each.atom->index != &index) return false;
    taken.emplace_back(each.factor, *sequence);
    return true;
  });
  return taken;
}

std::optional<GhostTerm> Amount::term(const GhostTermBuilder& terms) const {
  std::optional<GhostTerm> sum;
  const auto add = [&](const GhostTerm& part, bool is_negative) {
    if (!sum && is_negative) sum = terms.number(0);
    sum = sum ? terms.binary(is_negative ? Kind::Subtract : Kind::Add, *sum, part) : part;
  };
  for (const auto& [factor, atom] : multiples_) {
    if (!atom->steady) return std::nullopt;
    const Integer times = factor < 0 ? -factor : factor;
    add(times == 1 ? *atom->steady
                   : terms.binary(Kind::Multiply, terms.number(times), *atom->steady),
        factor < 0);
  }
  if (!sum) return terms.number(constant_);
  if (constant_ != 0) add(terms.number(constant_ < 0 ? -constant_ : constant_), constant_ < 0);
  return sum;
}

// For what grows with both its operands. `combine` takes two steady terms.
template <typename Combine>
Amount AmountBuilder::by_ends(const Amount& left, const Amount& right,
                              const Combine& combine) const {
  const auto end = [&](Side side) -> std::optional<Amount> {
    const std::optional<Amount> one = left.bound(side);
    const std::optional<Amount> other = right.bound(side);
    return one && other ? std::optional(combine(*one, *other)) : std::nullopt;
  };
  return Amount::varying(end(Side::Least), end(Side::Most));
}

Amount AmountBuilder::product(const Amount& left, const Amount& right) const {
  if (const auto factor = left.number()) return *factor * right;
  if (const auto factor = right.number()) return *factor * left;
  const auto one = left.term(terms_);
  const auto other = right.term(terms_);
  if (one && other) return Amount::steady(terms_.binary(Kind::Multiply, *one, *other));
  return by_ends(left, right, [&](const Amount& a, const Amount& b) { return product(a, b); });
}

Amount AmountBuilder::quotient(const Amount& dividend, const Amount& divisor) const {
  const auto by = divisor.term(terms_);
  if (!by) return Amount::varying(Amount(), dividend);
  if (const auto whole = dividend.term(terms_)) {
    return Amount::steady(terms_.binary(Kind::Divide, *whole, *by));
  }
  return by_ends(dividend, divisor,
                 [&](const Amount& a, const Amount& b) { return quotient(a, b); });
}

Amount AmountBuilder::bit_length(const Amount& value) const {
  if (const auto term = value.term(terms_)) return Amount::steady(terms_.bit_length(*term));
  const std::optional<Amount> most = value.bound(Side::Most);
  return Amount::varying(Amount(), most ? std::optional(bit_length(*most)) : std::nullopt);
}

Amount AmountBuilder::extreme(Side side, const Amount& one, const Amount& other) const {
  const bool wants_most = side == Side::Most;
  if ((one - other).is_never_negative()) return wants_most ? one : other;
  if ((other - one).is_never_negative()) return wants_most ? other : one;
  const auto left = one.term(terms_);
  const auto right = other.term(terms_);
  if (left && right) {
    return Amount::steady(GhostTermBuilder::choice(terms_.binary(Kind::LessEqual, *left, *right),
                                                   wants_most ? *right : *left,
                                                   wants_most ? *left : *right));
  }
  // Toward the other side either operand's end will do, and a steady one is the simplest.
  const auto end = [&](Side which) -> std::optional<Amount> {
    if (which != side && (left || right)) return left ? one : other;
    const std::optional<Amount> a = one.bound(which);
    const std::optional<Amount> b = other.bound(which);
    if (a && b) return extreme(side, *a, *b);
    if (which == side) return std::nullopt;
    return a ? a : b;
  };
  return Amount::varying(end(Side::Least), end(Side::Most));
}

Amount AmountBuilder::either(const Amount& one, const Amount& other) const {
  if ((one - other).number() == Integer(0)) return one;
  return Amount::varying(extreme(Side::Least, one, other), extreme(Side::Most, one, other));
}

}  // namespace b17::lower
