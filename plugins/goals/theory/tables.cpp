// Text, and long literals of numbers. Each is a constant with axioms of its own, since a solver
// can't follow a tower of concats to its foot.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// Up to here each element is a term, and so a witness for membership and for quantifiers.
constexpr std::size_t kLongestTableListed = 32;
// The entries of a longer one slow each goal that reads it, so they are among the costly laws.
constexpr std::size_t kLongestTableSearched = 1024;

// That a value is among the entries, run by run.
Formula is_among(Formula value, std::vector<Integer> entries) {
  std::ranges::sort(entries);
  smt::Exprs runs;
  for (auto first = entries.begin(); first != entries.end();) {
    auto last = first;
    while (last + 1 != entries.end() && *(last + 1) <= *last + 1) ++last;
    runs.push_back(value.number(*first) <= value && value <= value.number(*last));
    first = last + 1;
  }
  return value.with(value.store().disjunction(runs));
}

// The entry at `index` of a table that starts at `start`, by binary search.
Formula entry_at(Formula index, std::span<const Integer> entries, std::int64_t start) {
  if (entries.size() == 1) return index.number(entries.front());
  const std::size_t half = entries.size() / 2;
  const std::int64_t middle = start + static_cast<std::int64_t>(half);
  const Formula low = entry_at(index, entries.first(half), start);
  return ite(index < index.number(middle), low, entry_at(index, entries.subspan(half), middle));
}

}  // namespace

Formula Theory::table(const std::vector<Integer>& entries) {
  const smt::SortId sequence = sequence_sort(smt::kInt);
  if (entries.empty()) return sequences(sequence).empty();
  if (entries.size() == 1) return sequences(sequence).unit(number(entries.front()));
  const auto [known, is_new] = tables_.try_emplace(entries);
  if (!is_new) return known->second();
  const Symbol symbol = known->second = declare(Builtin::None, "table", {}, sequence);
  table_entries_.emplace(symbol.id(), &known->first);

  const Formula whole = symbol();
  const Formula count = number(std::ssize(entries));
  const Formula i = bound(smt::kInt, 0);
  const Formula at = element(whole, i);
  const auto [least, greatest] = std::ranges::minmax_element(entries);
  Formula each = number(*least) <= at && at <= number(*greatest);
  Formulas facts{equal(length(whole), count)};
  if (entries.size() <= kLongestTableListed) {
    std::int64_t index = 0;
    for (const Integer& entry : entries) {
      facts.push_back(equal(element(whole, number(index++)), number(entry)));
    }
  } else if (entries.size() <= kLongestTableSearched || encoding().costly_laws) {
    each = each && equal(at, entry_at(i, entries, 0));
  }
  facts.push_back(forall({i}, implies(below(i, count), each), {{at}}));
  axiom("the elements of a literal", {symbol}, all_of(facts));
  const Symbol contains = sequences(sequence).contains;
  const Formula is_member = contains(whole, i);
  axiom("the members of a literal", {symbol, contains},
        forall({i}, equal(is_member, is_among(i, entries)), {{is_member}}));
  return whole;
}

const std::vector<Integer>* Theory::entries_of(Formula sequence) const {
  if (sequence.op() != smt::Op::Apply) return nullptr;
  const auto found = table_entries_.find(sequence.function());
  return found == table_entries_.end() ? nullptr : found->second;
}

Formula Theory::folded_length(Formula sequence) {
  const std::vector<Integer>* entries = entries_of(sequence);
  return entries != nullptr ? number(std::ssize(*entries)) : length(sequence);
}

Formula Theory::folded_element(Formula sequence, Formula index) {
  const std::vector<Integer>* entries = entries_of(sequence);
  if (entries != nullptr && index.op() == smt::Op::Number) {
    const Integer position = store().number_of(index);
    if (position.sign() >= 0 && position < std::ssize(*entries)) {
      return number((*entries)[smt::index(position.to_i64())]);
    }
  }
  return element(sequence, index);
}

}  // namespace b17::goals
