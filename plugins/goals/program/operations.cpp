// The operations. Where one can fail, its condition stands beside its value.
#include <fmt/format.h>

#include <cstddef>
#include <string>

#include "b17/errors.hpp"
#include "program/translator.hpp"
#include "theory/ranges.hpp"

namespace b17::goals {
namespace {

// One operation, whose operands have been translated.
class Operator {
 public:
  Operator(Translator& translator, const ir::Expr& expr, const Formulas& operands,
           const Scope& scope)
      : translator_(translator),
        theory_(translator.theory()),
        expr_(expr),
        operation_(*expr.as<ir::Operation>()),
        operands_(operands),
        scope_(scope),
        must_check_(operation_.check && scope.checks()) {}

  Formula translate() {
    const Formula result = value();
    if (must_check_) throw Fault("no goal stands for the check at " + node_id(expr_.origin));
    return result;
  }

 private:
  Formula value() {
    const Formula a = operands_.empty() ? Formula() : operands_.front();
    const Formula b = operands_.empty() ? Formula() : operands_.back();
    // clang-format off
    switch (operation_.op) {
      using enum ir::Op;
      case Add:          return in_range(a + b);
      case Subtract:     return in_range(a - b);
      case Multiply:     return in_range(theory_.product(a, b));
      case Negate:       return in_range(-a);
      case Divide:       return theory_.quotient(a, divisor(a, b));
      case Remainder:    return theory_.remainder(a, divisor(a, b));
      case Equal:        return theory_.same(a, b);
      case NotEqual:     return !theory_.same(a, b);
      case Less:         return a < b;
      case LessEqual:    return a <= b;
      case Greater:      return b < a;
      case GreaterEqual: return b <= a;
      case Not:          return !a;

      case Borrow:
      case Lend:         return a;

      case Sequence:     return sequence();
      case Length:       return length(a);
      case Element:      return theory_.element(a, index(a, b));
      case Last:         return last(a);
      case Take:         return take(a, b);
      case Drop:         return theory_.sequences(a.sort()).drop(a, split_point(a, b));
      case Concat:       return theory_.sequences(a.sort()).concat(a, b);
      case InSequence:   return theory_.sequences(a.sort()).contains(a, b);
      case Multiset:     return theory_.counts(a);
      case Occurrences:  return theory_.counts(a)[b];

      case Set:          return set();
      case Map:          return map();
      case Merge:        return collections().merge(a, b);
      case Intersection: return collections().intersection(a, b);
      case Difference:   return collections().difference(a, b);
      case Update:       return with_entry(a, operands_[1], b);
      case Lookup:       return lookup(a, b);
      case HasKey:       return has_key(a, b);

      case Construct:    return theory_.construct(sort(), operation_.constructor, operands_);
      case Test:         return a.has_constructor(operation_.constructor);
      case Project:      return project(a);
      case Rank:         return theory_.rank(operation_.operands.front().type, a);
    }
    // clang-format on
    throw Fault("no formula stands for " + node_id(expr_.origin));
  }

  // Adds the goal of this operation's check, if it has one here. Only then is `make` called.
  template <typename MakeCondition>
  void require(const MakeCondition& make) {
    if (!must_check_) return;
    must_check_ = false;
    scope_.observer->require(
        {.family = *operation_.check, .node = expr_.origin, .runtime = !expr_.ghost}, make(),
        scope_);
  }

  std::string text(std::size_t operand) const { return print(operation_.operands[operand].origin); }
  smt::SortId sort() const { return theory_.sort(expr_.type); }
  const CollectionSymbols& collections() const { return theory_.collections(sort()); }

  Formula in_range(Formula result) {
    require([&] { return fits(expr_.type, print(expr_.origin), result); });
    return result;
  }

  // Of a machine integer, the least value over -1 has no quotient that fits.
  Formula divisor(Formula dividend, Formula by) {
    require([&] {
      Condition condition{{{fmt::format("(!= {} 0)", text(1)), !equal(by, 0)}}};
      if (const auto range = range_of(expr_.type); range && range->min.sign() < 0) {
        condition.conjuncts.push_back(
            {fmt::format("(not (and (== {} {}) (== {} -1)))", text(0), range->min.str(), text(1)),
             !(equal(dividend, dividend.number(range->min)) && equal(by, -1))});
      }
      return condition;
    });
    return by;
  }

  Formula sequence() const {
    const SequenceSymbols& symbols = theory_.sequences(sort());
    Formula literal = operands_.empty() ? symbols.empty() : symbols.unit(operands_.front());
    for (std::size_t i = 1; i < operands_.size(); ++i)
      literal = theory_.append(literal, operands_[i]);
    translator_.note_read(literal);
    return literal;
  }

  // A variable's type says that it is short enough, but not of a vector inside a data value. That
  // a `seq-build` is short enough rests on its count's own goals.
  Formula length(Formula vector) const {
    const ir::Expr& operand = operation_.operands.front();
    if (scope_.checks() && !expr_.ghost && operand.as<ir::Read>() == nullptr &&
        operand.as<ir::BuildSequence>() == nullptr) {
      scope_.observer->assume_typing(scope_.close(theory_.length(vector) <= kMaxI64), expr_.origin);
    }
    return theory_.length(vector);
  }

  Formula index(Formula whole, Formula position) {
    require([&] {
      return Condition{
          {{fmt::format("(<= 0 {})", text(1)), 0 <= position},
           {fmt::format("(< {} (len {}))", text(1), text(0)), position < theory_.length(whole)}}};
    });
    return position;
  }

  Formula split_point(Formula whole, Formula count) {
    require([&] {
      return Condition{
          {{fmt::format("(<= 0 {})", text(1)), 0 <= count},
           {fmt::format("(<= {} (len {}))", text(1), text(0)), count <= theory_.length(whole)}}};
    });
    return count;
  }

  Formula take(Formula whole, Formula count) {
    if (scope_.observer != nullptr && whole.is_ground() && count.is_ground()) {
      scope_.observer->recall(theory_.prefix_step(whole, count), expr_.origin);
    }
    return theory_.sequences(whole.sort()).take(whole, split_point(whole, count));
  }

  Formula last(Formula whole) {
    require([&] {
      return Condition{{{fmt::format("(> (len {}) 0)", text(0)), 0 < theory_.length(whole)}}};
    });
    return theory_.element(whole, theory_.length(whole) - 1);
  }

  Formula set() const {
    Formula members = collections().blank();
    for (const Formula member : operands_)
      members = theory_.put(members, member, theory_.truth(true));
    return members;
  }

  Formula map() const {
    Formula entries = collections().blank();
    for (std::size_t i = 0; i < operands_.size(); i += 2)
      entries = with_entry(entries, operands_[i], operands_[i + 1]);
    return entries;
  }

  Formula with_entry(Formula entries, Formula key, Formula held) const {
    return theory_.put(entries, key,
                       theory_.construct(theory_.entry_sort(held.sort()), kPresent, {held}));
  }

  Formula lookup(Formula entries, Formula key) {
    require([&] {
      return Condition{{{fmt::format("(contains {} {})", text(0), text(1)),
                         entries[key].has_constructor(kPresent)}}};
    });
    return translator_.entry(entries, key, scope_).field(kPresent, 0);
  }

  Formula has_key(Formula collection, Formula key) const {
    const Formula found = translator_.entry(collection, key, scope_);
    return found.sort() == smt::kBool ? found : found.has_constructor(kPresent);
  }

  Formula project(Formula whole) {
    require([&] {
      const DataType& data = operation_.operands.front().type.data();
      return Condition{
          {{fmt::format("(is {} {})", data.constructors[operation_.constructor].name, text(0)),
            whole.has_constructor(operation_.constructor)}}};
    });
    return whole.field(operation_.constructor, operation_.field);
  }

  Translator& translator_;
  Theory& theory_;
  const ir::Expr& expr_;
  const ir::Operation& operation_;
  const Formulas& operands_;
  const Scope& scope_;
  bool must_check_;
};

}  // namespace

Formula Translator::operate(const ir::Expr& expr, const Formulas& operands, const Scope& scope) {
  return Operator(*this, expr, operands, scope).translate();
}

}  // namespace b17::goals
