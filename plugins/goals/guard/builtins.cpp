// What each built-in symbol computes. The blank value of every array is Concrete{}: 0, false, or
// an absent entry.
#include <algorithm>
#include <cstddef>

#include "b17/errors.hpp"
#include "guard/model.hpp"

namespace b17::goals {
namespace {

std::int64_t bit_length(const Integer& n) {
  if (!n.fits_i64()) return n < 0 ? 0 : 1 + bit_length(n / 2);
  std::int64_t bits = 0;
  for (std::int64_t left = n.to_i64(); left > 0; left /= 2) ++bits;
  return bits;
}

std::int64_t size_of(const Concrete& value) {
  std::int64_t size = 1;
  for (const Concrete& part : value.parts) size += size_of(part);
  return size;
}

// -1, if a count is negative.
Integer members_of(const Concrete& multiset) {
  Integer size;
  for (std::size_t at = 1; at < multiset.parts.size(); at += 2) {
    if (multiset.parts[at].number < 0) return -1;
    size = size + multiset.parts[at].number;
  }
  return size;
}

std::int64_t counterpart(const std::vector<Concrete>& from, const std::vector<Concrete>& to,
                         std::int64_t at) {
  const Concrete& value = from[smt::index(at)];
  std::int64_t earlier = std::count(from.begin(), from.begin() + at, value);
  return std::ranges::find_if(
             to, [&](const Concrete& each) { return each == value && earlier-- == 0; }) -
         to.begin();
}

}  // namespace

Concrete Model::select(const Concrete& array, const Concrete& key) {
  for (std::size_t at = 0; at < array.parts.size(); at += 2) {
    if (array.parts[at] == key) return array.parts[at + 1];
  }
  return {};
}

Concrete Model::store(Concrete array, const Concrete& key, const Concrete& value) {
  auto at = array.parts.begin();
  while (at != array.parts.end() && compare(*at, key) < 0) at += 2;
  if (at != array.parts.end() && *at == key) at = array.parts.erase(at, at + 2);
  if (value != Concrete{}) array.parts.insert(at, {key, value});
  return array;
}

bool Model::has_boxed_keys(smt::FunctionId counts) const {
  const smt::SortId element = theory_.element_sort(store_.function(counts).parameters[0]);
  return store_.sort(element).kind == smt::SortKind::Array;
}

Concrete Model::counts(const Concrete& sequence, bool boxes_keys) {
  Concrete multiset;
  for (const Concrete& part : sequence.parts) {
    const Concrete key = boxes_keys ? Concrete{0, {part}} : part;
    multiset = store(multiset, key, {std::ranges::count(sequence.parts, part)});
  }
  return multiset;
}

Concrete Model::pointwise(Builtin meaning, const Concrete& left, const Concrete& right) {
  Concrete result = meaning == Builtin::Intersection ? Concrete{} : left;
  for (std::size_t at = 0; at < right.parts.size(); at += 2) {
    const Concrete& key = right.parts[at];
    Concrete value = right.parts[at + 1];
    if (meaning == Builtin::Sum) value.number = value.number + select(left, key).number;
    if (meaning == Builtin::Intersection) value = select(left, key);
    if (meaning == Builtin::Difference) value = {};
    result = store(result, key, value);
  }
  return result;
}

// One more than the highest rank among the data values in this one; 0 if there is none.
std::int64_t Model::rank_below(smt::SortId sort, const Concrete& value) const {
  std::int64_t rank = 0;
  for (std::size_t i = 0; i < value.parts.size(); ++i) {
    const smt::SortId part =
        theory_.is_sequence(sort)
            ? theory_.element_sort(sort)
            : store_.sort(sort).constructors[smt::index(value.number.to_i64())][i];
    // Among the sampled types, only tuples have a single constructor.
    const bool is_data = store_.sort(part).constructors.size() > 1;
    rank = std::max(rank, rank_below(part, value.parts[i]) + (is_data ? 1 : 0));
  }
  return rank;
}

bool Model::has_type(Type type, const Concrete& value) const {
  if (type.is_sized_integer()) return type.format().holds(value.number);
  for (std::size_t i = 0; i < value.parts.size(); ++i) {
    const Type part =
        type.is_sequence()
            ? type.element()
            : constructors_of(theory_.types(), type)[smt::index(value.number.to_i64())][i];
    if (!has_type(part, value.parts[i])) return false;
  }
  return true;
}

Concrete Model::apply(smt::FunctionId function, const Arguments& arguments) const {
  const Builtin meaning = theory_.meaning(function);
  if (arguments.empty()) return {};  // Empty and Blank
  const Concrete& first = arguments.front();
  const Concrete& second = arguments[arguments.size() > 1 ? 1 : 0];
  const auto length = static_cast<std::int64_t>(first.parts.size());
  const auto second_below = [&](std::int64_t limit) {
    return second.number >= 0 && second.number < limit;
  };
  const auto cut = [&] { return first.parts.begin() + second.number.to_i64(); };
  Concrete result = first;

  switch (meaning) {
    case Builtin::Length:
      return {length};
    case Builtin::Element:
      if (second_below(length)) return *cut();
      break;
    case Builtin::Unit:
      return {0, {first}};
    case Builtin::Concat:
      result.parts.insert(result.parts.end(), second.parts.begin(), second.parts.end());
      return result;
    case Builtin::Take:
      if (second_below(length + 1)) return {0, Arguments(first.parts.begin(), cut())};
      break;
    case Builtin::Drop:
      if (second_below(length + 1)) return {0, Arguments(cut(), first.parts.end())};
      break;
    case Builtin::Update:
      if (second_below(length)) result.parts[smt::index(second.number.to_i64())] = arguments[2];
      return result;
    case Builtin::Repeat:
      if (first.number > 100) throw TooLong();
      if (first.number >= 0) return {0, Arguments(smt::index(first.number.to_i64()), second)};
      break;
    case Builtin::Contains:
      return {std::ranges::count(first.parts, second) > 0 ? 1 : 0};
    case Builtin::SameElements:
      return {first.parts == second.parts ? 1 : 0};
    case Builtin::Counts:
      return counts(first, has_boxed_keys(function));
    case Builtin::Put:
      return store(first, second, arguments[2]);
    case Builtin::Sum:
    case Builtin::Union:
    case Builtin::Intersection:
    case Builtin::Difference:
    case Builtin::Override:
      return pointwise(meaning, first, second);
    case Builtin::Quotient:
      if (second.truth()) return {first.number / second.number};
      break;
    case Builtin::Remainder:
      if (second.truth()) return {first.number % second.number};
      break;
    case Builtin::Rank:
      return {rank_below(store_.function(function).parameters[0], first)};
    case Builtin::Valid:
      return {has_type(theory_.valid_type(function), first) ? 1 : 0};
    case Builtin::Size:
      return {members_of(first)};
    case Builtin::Counterpart:
      if (const Integer& at = arguments[2].number; at >= 0 && at < length) {
        return {counterpart(first.parts, second.parts, at.to_i64())};
      }
      break;
    case Builtin::Product:
      return {first.number * second.number};
    case Builtin::ResidueOfProduct:
      if (arguments[2].truth()) return {first.number * second.number % arguments[2].number};
      break;
    case Builtin::BitOperation:
      return {bit_operation(theory_.bits().function(function), first.number, second.number)};
    case Builtin::PowerOfTwo:
      if (first.number >= 0 && first.number <= 64) {
        return {two_to_the(smt::index(first.number.to_i64()))};
      }
      break;
    case Builtin::LowestBit:
      return {lowest_bit(first.number)};
    case Builtin::Hash:
      return {IntegerFormat{.is_signed = false}.wrap(junk(smt::kInt, 0, arguments).number)};
    case Builtin::Place:
      return {0, {first}};
    case Builtin::AtPlace:
      if (length == 1) return first.parts.front();
      break;
    case Builtin::Precedes:
      return {precedes(first, second) ? 1 : 0};
    case Builtin::CommonPrefix:
      return {std::ranges::mismatch(first.parts, second.parts).in1 - first.parts.begin()};
    case Builtin::BitLength:
      return {bit_length(first.number)};
    case Builtin::ValueSize:
      return {size_of(first)};
    case Builtin::LargestAt:
      return {std::ranges::max_element(first.parts, {}, size_of) - first.parts.begin()};
    case Builtin::SmallestAt:
      return {std::ranges::min_element(first.parts, {}, size_of) - first.parts.begin()};
    case Builtin::Empty:
    case Builtin::Blank:
    case Builtin::None:
      throw Fault("the axiom guard has no meaning for " + store_.function(function).label);
  }
  return junk(store_.function(function).result, smt::index(function), arguments);
}

}  // namespace b17::goals
