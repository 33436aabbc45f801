// What ties a sequence's multiset to its members and its length. Each would take an induction.
#include "theory/theory.hpp"

namespace b17::goals {

// The k-th occurrence of a value in one sequence has its k-th in the other as its counterpart.
// Going there and back leads to no new index, so these make no endless chain.
void Theory::add_permutation_laws(smt::SortId sequence, Symbol of) {
  const SequenceSymbols& seq = sequences(sequence);
  const Formula s = bound(sequence, 0);
  const Formula t = bound(sequence, 1);
  const Formula i = bound(smt::kInt, 2);
  const Formula u = bound(sequence, 3);
  const Symbol counterpart =
      declare(Builtin::Counterpart, "counterpart", {sequence, sequence, smt::kInt}, smt::kInt);
  const Formula applies = equal(of(s), of(t)) && below(i, seq.length(s));
  const Formula kept = seq.element(s, i);
  const Formula j = counterpart(s, t, i);
  axiom("a permutation has the same members", {of},
        forall({s, t, i},
               implies(applies, below(j, seq.length(t)) && equal(seq.element(t, j), kept) &&
                                    equal(counterpart(s, s, i), i)),
               {{of(s), of(t), kept}}));
  const Formula onward = counterpart(t, u, j);
  axiom("permutations compose", {of},
        forall({s, t, i, u},
               implies(applies && equal(of(t), of(u)), equal(onward, counterpart(s, u, i))),
               {{onward}}));
}

void Theory::add_multiset_laws(smt::SortId sequence, Symbol of) {
  const SequenceSymbols& seq = sequences(sequence);
  const Formula s = bound(sequence, 0);
  const Formula x = bound(element_sort(sequence), 1);
  const Formula i = bound(smt::kInt, 2);
  const smt::SortId multiset = of(s).sort();
  const Symbol sum = collections(multiset).merge;

  const Formula count = of(s)[x];
  axiom("a count is not negative", {of}, forall({s, x}, up_to(count, seq.length(s)), {{count}}));

  // An array with a negative count, or with infinitely many members, has the size -1.
  const Symbol size = declare(Builtin::Size, "size", {multiset}, smt::kInt);
  axiom("size of a multiset", {of}, forall({s}, equal(size(of(s)), seq.length(s)), {{of(s)}}));
  const Formula a = bound(multiset, 0);
  const Formula b = bound(multiset, 1);
  axiom("size of an msum", {of, sum},
        forall({a, b},
               implies(0 <= size(a) && 0 <= size(b), equal(size(sum(a, b)), size(a) + size(b))),
               {{sum(a, b)}}));

  if (encoding().is_b17_2 && !encoding().costly_laws) add_permutation_laws(sequence, of);
  if (!encoding().costly_laws) return;

  const Formula member = seq.contains(s, x);
  axiom("only a member is counted", {of},
        forall({s, x}, equal(0 < count, member), {{count}, {of(s), member}}));
  const Formula at = seq.element(s, i);
  axiom("each element is counted", {of},
        forall({s, i}, implies(below(i, seq.length(s)), 0 < of(s)[at]), {{of(s), at}}));
  const Formula front = of(seq.take(s, i));
  const Formula back = of(seq.drop(s, i));
  axiom("multiset of a take and a drop", {of},
        forall({s, i}, implies(up_to(i, seq.length(s)), equal(of(s), sum(front, back))),
               {{of(s), front}, {of(s), back}}));
  compare_arguments(of);
}

}  // namespace b17::goals
