// The operations. Where one can fail, its condition stands beside its value.
#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "program/goal_text.hpp"
#include "program/translator.hpp"
#include "theory/ranges.hpp"

namespace b17::goals {
namespace {

// A longer literal of numbers is a table.
constexpr std::size_t kLongestPlainLiteral = 8;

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
      case Less:         return theory_.order().less(a, b);
      case LessEqual:    return theory_.order().less_equal(a, b);
      case Greater:      return theory_.order().less(b, a);
      case GreaterEqual: return theory_.order().less_equal(b, a);
      case Hash:         return theory_.order().hash(a);
      case Not:          return !a;

      case Wrap:         return wrapped(a);
      case WrapAdd:      return wrapped(a + b);
      case WrapSubtract: return wrapped(a - b);
      case WrapMultiply: return bitwise(BitOperation::WrapMultiply);
      case BitAnd:       return bitwise(BitOperation::And);
      case BitOr:        return bitwise(BitOperation::Or);
      case BitXor:       return bitwise(BitOperation::Xor);
      case BitNot:       return bitwise(BitOperation::Not);
      case ShiftLeft:    return shifted(BitOperation::ShiftLeft);
      case ShiftRight:   return shifted(BitOperation::ShiftRight);
      case RotateLeft:   return shifted(BitOperation::RotateLeft);
      case RotateRight:  return shifted(BitOperation::RotateRight);

      case Borrow:
      case Lend:
      case Clone:        return a;
      case Convert:      return converted(a);

      case Sequence:     return sequence();
      case Length:       return length(a);
      case Element:      return theory_.folded_element(a, index(b));
      case Last:         return last(a);
      case Take:         return take(a, b);
      case Drop:         return theory_.sequences(a.sort()).drop(a, split_point(b));
      case Concat:       return theory_.sequences(a.sort()).concat(a, b);
      case InSequence:   return theory_.sequences(a.sort()).contains(a, b);
      case Search:       return theory_.sequences(b.sort()).contains(b, a);
      case Text:         return bytes();
      case Repeat:       return theory_.sequences(sort()).repeat(count(b), a);
      case Slice:        return slice(a, operands_[1], b);
      case UpdateElement: return theory_.sequences(sort()).update(a, index(operands_[1]), b);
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
      case Size:         return theory_.sizes().of(a);
      case BitLength:    return theory_.bit_length(a);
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

  build::Node text(std::size_t operand) const { return written(operation_.operands[operand]); }
  Quantity quantity(std::size_t operand) const { return {text(operand), operands_[operand]}; }
  Quantity subject_length() const {
    return {build::length(text(0)), theory_.folded_length(operands_.front())};
  }
  smt::SortId sort() const { return theory_.sort(expr_.type); }
  const CollectionSymbols& collections() const { return theory_.collections(sort()); }

  Formula in_range(Formula result) {
    require([&] { return fits(expr_.type, written(expr_), result); });
    return result;
  }

  Formula converted(Formula same) {
    require([&] {
      const Type from = operation_.operands.front().type;
      const Type to = expr_.type;
      if (to.is_sized_integer()) return fits(to, text(0), same);
      if (to.is_sequence() && to.kind() != TypeKind::Seq && from.element() == to.element()) {
        return Condition{
            {at_most(subject_length(), {build::integer(kMaxI64), theory_.number(kMaxI64)})}};
      }
      return Condition{{{build::binary(Kind::Cast, text(0), build::type(to)),
                         theory_.typing(to, same, scope_.level)}}};
    });
    return same;
  }

  Formula wrapped(Formula value) const { return theory_.bits().wrap(expr_.type.format(), value); }

  Formula bitwise(BitOperation operation) const {
    return theory_.bits().apply(operation, expr_.type.format(), operands_);
  }

  Formula shifted(BitOperation operation) {
    require([&] {
      const Formula amount = operands_.back();
      const Integer width = expr_.type.format().bits;
      return Condition{{{build::binary(Kind::LessEqual, build::integer(0), text(1)), 0 <= amount},
                        {build::binary(Kind::Less, text(1), build::integer(width)),
                         amount < amount.number(width)}}};
    });
    return bitwise(operation);
  }

  // Of a machine integer, the least value over -1 has no quotient that fits.
  Formula divisor(Formula dividend, Formula by) {
    require([&] {
      Condition condition{
          {{build::binary(Kind::NotEqual, text(1), build::integer(0)), !equal(by, 0)}}};
      if (const auto range = range_of(expr_.type); range && range->min.sign() < 0) {
        const build::Node both = build::binary(
            Kind::And, build::binary(Kind::Equal, text(0), build::integer(range->min)),
            build::binary(Kind::Equal, text(1), build::integer(-1)));
        condition.conjuncts.push_back(
            {build::unary(Kind::Not, both),
             !(equal(dividend, dividend.number(range->min)) && equal(by, -1))});
      }
      return condition;
    });
    return by;
  }

  Formula bytes() const {
    std::vector<Integer> entries;
    entries.reserve(operation_.text.size());
    for (const char byte : operation_.text) {
      entries.emplace_back(std::int64_t{static_cast<unsigned char>(byte)});
    }
    return table(entries);
  }

  Formula table(const std::vector<Integer>& entries) const {
    const Formula whole = theory_.table(entries);
    // No law would show it. The checker has seen that each entry has the element type.
    if (theory_.encoding().whole_sequences && theory_.entries_of(whole) != nullptr) {
      theory_.state_about(whole, "the type of a literal", theory_.typing(expr_.type, whole));
    }
    return whole;
  }

  Formula count(Formula copies) {
    require([&] {
      return is_length(expr_.type, quantity(1), is_within_i64(operation_.operands.back().type));
    });
    return copies;
  }

  Formula sequence() const {
    if (theory_.encoding().is_b17_2 && operands_.size() > kLongestPlainLiteral &&
        std::ranges::all_of(operands_, [](Formula each) { return each.op() == smt::Op::Number; })) {
      std::vector<Integer> entries;
      entries.reserve(operands_.size());
      for (const Formula each : operands_) entries.push_back(each.store().number_of(each));
      return theory_.table(entries);
    }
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
    const bool needs_bound =
        theory_.encoding().is_b17_2
            ? operand.as(ir::Op::Project) != nullptr
            : operand.as<ir::Read>() == nullptr && operand.as<ir::BuildSequence>() == nullptr;
    if (scope_.checks() && !expr_.ghost && needs_bound) {
      scope_.observer->assume_typing(scope_.close(theory_.length(vector) <= kMaxI64), expr_.origin);
    }
    return theory_.folded_length(vector);
  }

  Formula index(Formula position) {
    require([&] { return is_index(quantity(1), subject_length()); });
    return position;
  }

  Formula split_point(Formula count) {
    require([&] {
      return Condition{{is_not_negative(quantity(1)), at_most(quantity(1), subject_length())}};
    });
    return count;
  }

  Formula take(Formula whole, Formula count) {
    recall_prefix_step(whole, count);
    return theory_.sequences(whole.sort()).take(whole, split_point(count));
  }

  Formula slice(Formula whole, Formula from, Formula to) {
    require([&] {
      return Condition{{is_not_negative(quantity(1)), at_most(quantity(1), quantity(2)),
                        at_most(quantity(2), subject_length())}};
    });
    const SequenceSymbols& symbols = theory_.sequences(whole.sort());
    const Formula rest = symbols.drop(whole, from);
    recall_prefix_step(rest, to - from);
    return symbols.take(rest, to - from);
  }

  void recall_prefix_step(Formula whole, Formula count) const {
    if (theory_.encoding().whole_sequences) return;
    if (scope_.observer != nullptr && whole.is_ground() && count.is_ground()) {
      scope_.observer->recall(theory_.prefix_step(whole, count), expr_.origin);
    }
  }

  Formula last(Formula whole) {
    require([&] {
      return Condition{{{build::binary(Kind::Greater, build::length(text(0)), build::integer(0)),
                         0 < theory_.length(whole)}}};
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
      return Condition{{{build::binary(Kind::Contains, text(0), text(1)),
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
      return Condition{{{build::is(data.constructors[operation_.constructor].name, text(0)),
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
