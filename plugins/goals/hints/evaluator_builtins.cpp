// Applications of symbols.
#include <algorithm>

#include "hints/evaluator.hpp"
#include "theory/ranges.hpp"

namespace b17::goals {

Evaluator::Result Evaluator::apply(Formula term, const Values& arguments) {
  const smt::FunctionId function = term.function();
  const Builtin meaning = theory_.meaning(function);
  const auto first = [&]() -> const Closed& { return arguments.front(); };
  const auto last = [&]() -> const Closed& { return arguments.back(); };
  const auto joined = [&] {
    Values parts = first().parts();
    if (arguments.size() == 2)
      parts.insert(parts.end(), last().parts().begin(), last().parts().end());
    return parts;
  };

  const auto has_array_elements = [&] {
    const smt::SortId element = theory_.element_sort(term.operands().front().sort());
    return term.store().sort(element).kind == smt::SortKind::Array;
  };

  switch (meaning) {
    using enum Builtin;
    case None:
      return apply_defined(term, arguments);
    case Empty:
    case Unit:
      return Closed(arguments);
    case Length:
      return Closed(Integer(std::ssize(first().parts())));
    case Element:
    case Take:
    case Drop:
    case Update:
      return slice(meaning, arguments);
    case Concat:
      if (spend(first().parts().size() + last().parts().size())) return Closed(joined());
      break;
    case Repeat:
      if (const Integer& count = first().number(); count.sign() >= 0 && count.bit_width() < 20) {
        const auto length = static_cast<std::size_t>(count.to_i64());
        if (spend(length)) return Closed(Values(length, last()));
      }
      break;
    case Contains:
      if (spend(first().size()))
        return Closed::of(std::ranges::count(first().parts(), last()) != 0);
      break;
    case SameElements:
      if (spend(first().size())) return Closed::of(first() == last());
      break;
    case Counts:
    case Sum:
      // A member that is itself an array is boxed as a key, which a Closed multiset doesn't show.
      if (meaning == Counts && has_array_elements()) break;
      if (spend(first().size() + last().size())) {
        Values members = joined();
        std::sort(members.begin(), members.end());
        return Closed(std::move(members));
      }
      break;
    case Product:
      return Closed(first().number() * last().number());
    case BitLength:
      return Closed(Integer(first().number().sign() > 0
                                ? static_cast<std::int64_t>(first().number().bit_width())
                                : 0));
    case ValueSize:
      if (spend(first().size())) return Closed(Integer(static_cast<std::int64_t>(first().size())));
      break;
    case Quotient:
      if (last().truth()) return Closed(first().number() / last().number());
      break;
    case Remainder:
      if (last().truth()) return Closed(first().number() % last().number());
      break;
    case Valid:
      return has_type(theory_.valid_type(function), first());
    case BitOperation:
      return Closed(
          compute_bits(theory_.bits().function(function), first().number(), last().number()));
    case Precedes:
      return precedes(first(), last());
    // A place is no number, but places compare as their values do.
    case Place:
      return Closed(arguments);
    case AtPlace:
    case Counterpart:
    case LargestAt:
    case SmallestAt:
    case CommonPrefix:
    case Hash:
    case PowerOfTwo:
    case LowestBit:
    case Blank:
    case Put:
    case Union:
    case Intersection:
    case Difference:
    case Override:
    case Rank:
    case Size:
    case ResidueOfProduct:
      break;
  }
  return std::nullopt;
}

// A constant, a table or a function of the program.
Evaluator::Result Evaluator::apply_defined(Formula term, const Values& arguments) {
  const smt::FunctionId function = term.function();
  if (const auto constant = definitions_.constants.find(term);
      constant != definitions_.constants.end()) {
    return with_arguments({}, {}, constant->second);
  }
  if (const std::vector<Integer>* entries = theory_.entries_of(term)) {
    return Closed(Values(entries->begin(), entries->end()));
  }
  if (definitions_.functions.contains(function)) return call({function, arguments});
  if (const auto built = definitions_.built_sequences.find(function);
      built != definitions_.built_sequences.end()) {
    return build(built->second, arguments);
  }
  return std::nullopt;
}

Evaluator::Result Evaluator::precedes(const Closed& left, const Closed& right) {
  if (left.number() != right.number()) return Closed::of(left.number() < right.number());
  const auto [own, other] = std::ranges::mismatch(left.parts(), right.parts());
  if (own == left.parts().end() || other == right.parts().end()) {
    return Closed::of(other != right.parts().end());
  }
  return spend(left.size()) ? precedes(*own, *other) : std::nullopt;
}

// The operations that take a sequence and then a position in it.
Evaluator::Result Evaluator::slice(Builtin meaning, const Values& arguments) {
  const Values& parts = arguments[0].parts();
  const Integer& position = arguments[1].number();
  const bool splits = is_one_of(meaning, Builtin::Take, Builtin::Drop);
  if (position.sign() < 0 || position >= std::ssize(parts) + (splits ? 1 : 0)) return std::nullopt;
  const auto at = parts.begin() + position.to_i64();
  if (meaning == Builtin::Element) return *at;
  if (!spend(parts.size() / 8)) return std::nullopt;
  if (meaning == Builtin::Take) return Closed(Values(parts.begin(), at));
  if (meaning == Builtin::Drop) return Closed(Values(at, parts.end()));
  Values written = parts;
  written[smt::index(position.to_i64())] = arguments[2];
  return Closed(std::move(written));
}

Evaluator::Result Evaluator::has_type(Type type, const Closed& value) {
  if (const auto range = range_of(type)) {
    return Closed::of(range->min <= value.number() && value.number() <= range->max);
  }
  if (value.parts().empty()) return Closed::of(true);
  if (!spend(value.parts().size())) return std::nullopt;
  const bool has_fields = is_one_of(type.kind(), TypeKind::Tuple, TypeKind::Data);
  const std::vector<Type> fields =
      has_fields ? constructors_of(theory_.types(), type).at(smt::index(value.number().to_i64()))
                 : std::vector<Type>();
  for (std::size_t i = 0; i < value.parts().size(); ++i) {
    Result typed = has_type(has_fields ? fields[i] : type.element(), value.parts()[i]);
    if (!typed || !typed->truth()) return typed;
  }
  return Closed::of(true);
}

}  // namespace b17::goals
