// Multisets, sets and maps, as arrays to counts, to truth values and to entries.
#include "theory/theory.hpp"

namespace b17::goals {

using smt::kBool;
using smt::kInt;

bool is_pointwise(Builtin operation) {
  using enum Builtin;
  return is_one_of(operation, Sum, Union, Intersection, Difference, Override);
}

Formula combined_entry(Builtin operation, Formula left, Formula right) {
  if (operation == Builtin::Sum) return left + right;
  if (operation == Builtin::Union) return left || right;
  if (operation == Builtin::Intersection) return left && right;
  if (operation == Builtin::Difference) return left && !right;
  return ite(right.has_constructor(kPresent), right, left);
}

const CollectionSymbols& Theory::collections(smt::SortId array) {
  if (const auto known = collection_symbols_.find(array); known != collection_symbols_.end())
    return known->second;
  const smt::SortId key = store().sort(array).arguments[0];
  const smt::SortId value = store().sort(array).arguments[1];
  const Formula a = bound(array, 0);
  const Formula b = bound(array, 1);
  const Formula x = bound(key, 2);
  CollectionSymbols& symbols = collection_symbols_[array];

  // Reading an operand fires the axiom too.
  const auto pointwise = [&](Builtin meaning, const char* name) {
    const Symbol symbol = declare(meaning, name, {array, array}, array);
    const Formula whole = symbol(a, b);
    axiom(name, {symbol},
          forall({a, b, x}, equal(whole[x], combined_entry(meaning, a[x], b[x])),
                 {{whole[x]}, {whole, a[x]}, {whole, b[x]}}));
    return symbol;
  };
  Formula nothing;
  if (value == kInt) {
    nothing = number(0);
    symbols.merge = pointwise(Builtin::Sum, "msum");
  } else if (value == kBool) {
    nothing = truth(false);
    symbols.merge = pointwise(Builtin::Union, "union");
    symbols.intersection = pointwise(Builtin::Intersection, "inter");
    symbols.difference = pointwise(Builtin::Difference, "diff");
  } else {
    nothing = construct(value, kAbsent, {});
    symbols.merge = pointwise(Builtin::Override, "union of maps");
  }

  symbols.blank = declare(Builtin::Blank, "blank", {}, array);
  const Formula in_blank = symbols.blank()[x];
  axiom("an empty collection", {symbols.blank},
        forall({x}, equal(in_blank, nothing), {{in_blank}}));

  if (is_sequence(key)) {
    const Formula k = bound(key, 3);
    const Formula v = bound(value, 4);
    symbols.put = declare(Builtin::Put, "put", {array, key, value}, array);
    const Formula after = symbols.put(a, k, v);
    axiom("adding a sequence", {symbols.put},
          forall({a, k, v}, equal(after, a.stored(k, v)), {{after}}));
    axiom("finding a sequence by its elements", {symbols.put},
          forall({a, x, k, v}, equal(after[x], ite(same(x, k), v, a[x])), {{after[x]}}));
  }
  return symbols;
}

Formula Theory::put(Formula collection, Formula key, Formula value) {
  if (!is_sequence(key.sort())) return collection.stored(key, value);
  return collections(collection.sort()).put(collection, key, value);
}

Formula Theory::counts(Formula sequence) {
  const smt::SortId sort = sequence.sort();
  if (const auto known = count_symbols_.find(sort); known != count_symbols_.end())
    return known->second(sequence);
  const smt::SortId multiset = collection_sort(element_sort(sort), kInt);
  const Symbol of = count_symbols_[sort] = declare(Builtin::Counts, "multiset", {sort}, multiset);
  const SequenceSymbols& seq = sequences(sort);
  const CollectionSymbols& bag = collections(multiset);
  const Formula s = bound(sort, 0);
  const Formula t = bound(sort, 1);
  const Formula x = bound(element_sort(sort), 2);
  const Formula k = bound(kInt, 3);

  axiom("multiset of nothing", {of, seq.empty}, equal(of(seq.empty()), bag.blank()));
  const Formula one = of(seq.unit(x));
  axiom("multiset of one element", {of, seq.unit},
        forall({x}, equal(one, bag.blank().stored(x, number(1))), {{one}}));
  const Formula both = of(seq.concat(s, t));
  axiom("multiset of concat", {of, seq.concat},
        forall({s, t}, equal(both, bag.merge(of(s), of(t))), {{both}}));
  const Formula run = of(seq.repeat(k, x));
  axiom("multiset of a constant seq-build", {of, seq.repeat},
        forall({x, k}, implies(0 <= k, equal(run, bag.blank().stored(x, k))), {{run}}));

  const Formula written = seq.update(s, k, x);
  const Formula old = seq.element(s, k);
  const Formula without = of(s).stored(old, of(s)[old] - 1);
  axiom("multiset after set-idx", {of, seq.update},
        forall(
            {s, x, k},
            implies(below(k, seq.length(s)), equal(of(written), without.stored(x, without[x] + 1))),
            {{written}}));
  if (encoding().laws) add_multiset_laws(sort, of);
  return of(sequence);
}

}  // namespace b17::goals
