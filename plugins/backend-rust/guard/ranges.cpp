#include "guard/ranges.hpp"

#include <algorithm>
#include <cstddef>
#include <set>

#include "facts/traversal.hpp"

namespace b17::backend_rust {
namespace {

using ir::Op;

constexpr int kWidestEnumerated = 16;

// An expression as another plus a number.
Limit without_offset(const ir::Expr& expr) {
  const auto* sum = unconverted(expr).as<ir::Operation>();
  const bool is_sum = sum != nullptr && is_one_of(sum->op, Op::Add, Op::Subtract);
  const std::optional<std::int64_t> number =
      is_sum ? small_number(sum->operands.back()) : std::nullopt;
  if (!number) return {&expr};
  return {&sum->operands.front(), sum->op == Op::Add ? *number : -*number};
}

// `low + gap <= high`.
struct Order {
  const ir::Expr* low;
  const ir::Expr* high;
  std::int64_t gap;
};

std::vector<Order> orders_in(const ir::Expr& guard) {
  const auto* test = guard.as<ir::Operation>();
  if (test == nullptr || test->operands.size() != 2 || !test->operands.front().type.is_integer())
    return {};
  const auto order = [](const ir::Expr& low, const ir::Expr& high, std::int64_t gap) {
    const Limit below = without_offset(low);
    const Limit above = without_offset(high);
    return Order{below.expr, above.expr, gap + below.offset - above.offset};
  };
  const ir::Expr& left = test->operands.front();
  const ir::Expr& right = test->operands.back();
  if (test->op == Op::Equal) return {order(left, right, 0), order(right, left, 0)};
  if (is_one_of(test->op, Op::Less, Op::LessEqual))
    return {order(left, right, test->op == Op::Less ? 1 : 0)};
  if (is_one_of(test->op, Op::Greater, Op::GreaterEqual))
    return {order(right, left, test->op == Op::Greater ? 1 : 0)};
  return {};
}

class Enumerator {
 public:
  explicit Enumerator(const ir::Quantifier& outermost) {
    open(outermost);
    for (const ir::Expr* guard : guards_) {
      for (const Order& order : orders_in(*guard)) orders_.push_back(order);
    }
  }

  std::optional<Enumeration> run(bool is_universal) {
    Enumeration enumeration{.guards = guards_, .claim = claim_};
    std::vector<const ir::Expr*> untested = guards_;
    for (; bound_ < binders_.size(); ++bound_) {
      BinderRange range{.binder = binders_[bound_]};
      std::erase_if(untested, [&](const ir::Expr* guard) {
        if (!is_closed(*guard)) return false;
        range.guards.push_back(guard);
        return true;
      });
      if (!limit(range)) return std::nullopt;
      enumeration.ranges.push_back(range);
    }
    if (is_universal && is_chain()) enumeration.ranges.back().follows = binders_.front();
    return enumeration;
  }

 private:
  // Takes in the quantifiers of its kind that it leads to, and their guards.
  void open(const ir::Quantifier& quantifier) {
    binders_.insert(binders_.end(), quantifier.binders.begin(), quantifier.binders.end());
    const auto add_guards = [&](const ir::Expr& all) {
      for (const ir::Expr* guard : conjuncts_of(all)) guards_.push_back(guard);
    };
    claim_ = quantifier.body.get();
    if (quantifier.universal) {
      for (const auto* logic = claim_->as<ir::ShortCircuit>();
           logic != nullptr && logic->connective == ir::ShortCircuit::Connective::Implies;
           logic = claim_->as<ir::ShortCircuit>()) {
        add_guards(*logic->left);
        claim_ = logic->right.get();
      }
    } else {
      add_guards(*claim_);
      claim_ = guards_.back();
    }
    const auto* inner = claim_->as<ir::Quantifier>();
    if (inner == nullptr || inner->universal != quantifier.universal) return;
    if (!quantifier.universal) guards_.pop_back();
    open(*inner);
  }

  bool is_binder(const Variable* variable) const {
    return std::ranges::count(binders_, variable) != 0;
  }

  // Whether it mentions no binder that is still to be given a value.
  bool is_closed(const ir::Expr& expr) const {
    return std::none_of(binders_.begin() + static_cast<std::ptrdiff_t>(bound_), binders_.end(),
                        [&](const Variable* binder) { return mentions(expr, binder); });
  }

  bool limit(BinderRange& range) const {
    std::set<const Variable*> below;
    std::set<const Variable*> above;
    range.least = find_limit(range.binder, false, below);
    range.most = find_limit(range.binder, true, above);
    if (range.least.expr != nullptr && range.most.expr != nullptr) return true;
    for (const ir::Expr* guard : guards_) {
      const ir::Operation* member = guard->as(Op::InSequence);
      const ir::Operation* search = guard->as(Op::Search);
      if (member == nullptr && search == nullptr) continue;
      const ir::Expr& sequence =
          member != nullptr ? member->operands.front() : search->operands.back();
      const ir::Expr& element =
          member != nullptr ? member->operands.back() : search->operands.front();
      // A binder's type is a guard too, which only that of the elements is sure to meet.
      const bool fits =
          range.binder->type.is_integer() || sequence.type.element() == range.binder->type;
      if (variable_of(element) != range.binder || !is_closed(sequence) || !fits) continue;
      range.sequence = &sequence;
      return true;
    }
    const Type type = range.binder->type;
    if (!type.is_sized_integer()) return type.kind() == TypeKind::Bool;
    return type.format().bits <= kWidestEnumerated ||
           (!type.format().is_signed && range.most.expr != nullptr);
  }

  // It may go through later binders, as from i to n in `i < j < n`.
  Limit find_limit(const Variable* binder, bool is_upper, std::set<const Variable*>& seen) const {
    if (!seen.insert(binder).second) return {};
    for (const Order& order : orders_) {
      if (variable_of(is_upper ? *order.low : *order.high) != binder) continue;
      const ir::Expr* other = is_upper ? order.high : order.low;
      Limit found{other};
      if (!is_closed(*other)) {
        found = is_binder(variable_of(*other)) ? find_limit(variable_of(*other), is_upper, seen)
                                               : Limit();
      }
      if (found.expr != nullptr)
        return {found.expr, found.offset + (is_upper ? -order.gap : order.gap)};
    }
    return {};
  }

  // Whether two expressions are the same, but that one has `first` where the other has `second`.
  bool is_alike(const ir::Expr& a, const ir::Expr& b, const Variable* first,
                const Variable* second) const {
    const auto all_alike = [&](const ir::Exprs& these, const ir::Exprs& those) {
      return std::ranges::equal(these, those, [&](const ir::Expr& x, const ir::Expr& y) {
        return is_alike(x, y, first, second);
      });
    };
    if (a.type != b.type || a.form.index() != b.form.index()) return false;
    if (const auto* read = a.as<ir::Read>()) {
      if (read->variable == first) return variable_of(b) == second;
      return !is_binder(read->variable) && variable_of(b) == read->variable;
    }
    if (const auto* number = a.as<ir::Number>()) return number->value == b.as<ir::Number>()->value;
    if (const auto* apply = a.as<ir::Apply>()) {
      const auto* other = b.as<ir::Apply>();
      return apply->callee.instance == other->callee.instance &&
             all_alike(apply->arguments, other->arguments);
    }
    const auto* one = a.as<ir::Operation>();
    const ir::Operation* other = one != nullptr ? b.as(one->op) : nullptr;
    return other != nullptr && one->constructor == other->constructor &&
           one->field == other->field && one->text == other->text &&
           all_alike(one->operands, other->operands);
  }

  // Whether it says that f(i) is in order with f(j) for all i before j in one range. That follows
  // from its holding of neighbours, so a sorted vector is tested in linear time.
  bool is_chain() const {
    const auto* test = claim_->as<ir::Operation>();
    if (binders_.size() != 2 || orders_.size() != guards_.size() || test == nullptr) return false;
    const Variable* i = binders_.front();
    const Variable* j = binders_.back();
    if (i->type != j->type ||
        !is_one_of(test->op, Op::Less, Op::LessEqual, Op::Greater, Op::GreaterEqual, Op::Equal))
      return false;
    const ir::Expr& left = test->operands.front();
    const ir::Expr& right = test->operands.back();
    if (!is_alike(left, right, i, j) && !is_alike(left, right, j, i)) return false;
    if (std::ranges::any_of(guards_,
                            [](const ir::Expr* guard) { return orders_in(*guard).size() != 1; }))
      return false;

    const auto is_free = [&](const ir::Expr* expr) {
      return !mentions(*expr, i) && !mentions(*expr, j);
    };
    const auto is_link = [&](const Order& order) {
      return variable_of(*order.low) == i && variable_of(*order.high) == j &&
             is_one_of(order.gap, 0, 1);
    };
    // A limit that holds of i must hold of all that lies between i and j, and likewise for j.
    const auto is_implied = [&](const Order& order) {
      return std::ranges::any_of(orders_, [&](const Order& other) {
        const bool is_above = variable_of(*order.low) == i && variable_of(*other.low) == j &&
                              is_alike(*order.high, *other.high, nullptr, nullptr);
        const bool is_below = variable_of(*order.high) == j && variable_of(*other.high) == i &&
                              is_alike(*order.low, *other.low, nullptr, nullptr);
        return (is_above || is_below) && other.gap >= order.gap;
      });
    };
    return std::ranges::any_of(orders_, is_link) &&
           std::ranges::all_of(orders_, [&](const Order& order) {
             return is_link(order) || is_implied(order) ||
                    (variable_of(*order.high) == i && is_free(order.low)) ||
                    (variable_of(*order.low) == j && is_free(order.high));
           });
  }

  ir::Variables binders_;
  std::size_t bound_ = 0;  // how many of them have their ranges
  const ir::Expr* claim_ = nullptr;
  std::vector<const ir::Expr*> guards_;
  std::vector<Order> orders_;
};

}  // namespace

std::optional<Enumeration> enumerate(const ir::Quantifier& quantifier) {
  return Enumerator(quantifier).run(quantifier.universal);
}

}  // namespace b17::backend_rust
