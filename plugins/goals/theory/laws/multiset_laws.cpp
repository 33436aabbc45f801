// What ties a sequence's multiset to its members and its length. Each would take an induction.
#include "theory/theory.hpp"

namespace b17::goals {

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

  if (encoding().is_b17_2 && !encoding().costly_laws) {
    const Formula t = bound(sequence, 1);
    const Formula kept = seq.element(s, i);
    axiom("a permutation has the same members", {of},
          forall({s, t, i},
                 implies(equal(of(s), of(t)) && below(i, seq.length(s)), seq.contains(t, kept)),
                 {{of(s), of(t), kept}}));
  }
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
