// What follows from the axioms of sequences by extensionality, which a solver tries only where two
// sequences are compared.
#include <algorithm>

#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// A law binds these variables, and its last argument lists the terms that fire it. Where two
// indexes must be equal or adjacent, each has a variable, since arithmetic makes a poor trigger.
class SequenceLaws : SequenceSymbols {
 public:
  SequenceLaws(Theory& owner, const SequenceSymbols& symbols, smt::SortId sort)
      : SequenceSymbols(symbols),
        theory(owner),
        s(owner.bound(sort, 0)),
        t(owner.bound(sort, 1)),
        x(owner.bound(owner.element_sort(sort), 2)),
        k(owner.bound(smt::kInt, 3)),
        i(owner.bound(smt::kInt, 4)),
        fits(up_to(k, length(s))) {}

  void writes() const {
    const Formula written = update(s, i, x);
    const Formula inside = below(i, length(s));
    const Formula spliced = concat(take(s, i), concat(unit(x), drop(s, k)));
    theory.axiom("seq_update is set-idx", {take, drop, concat, unit},
                 forall({s, x, k, i}, implies(inside && equal(k, i + 1), equal(spliced, written)),
                        {{spliced}}));
    const Formula front = take(written, k);
    theory.axiom("take after set-idx", {take, update},
                 forall({s, x, k, i},
                        implies(inside && fits,
                                equal(front, ite(i < k, update(take(s, k), i, x), take(s, k)))),
                        {{front}}));
    const Formula back = drop(written, k);
    theory.axiom("drop after set-idx", {drop, update},
                 forall({s, x, k, i},
                        implies(inside && fits,
                                equal(back, ite(i < k, drop(s, k), update(drop(s, k), i - k, x)))),
                        {{back}}));
  }

  void drops() const {
    const Formula back = drop(s, k);
    theory.axiom("drop of all or nothing", {drop},
                 forall({s, k},
                        implies(equal(k, 0), equal(back, s)) &&
                            implies(equal(k, length(s)), equal(back, empty())),
                        {{back}}));
    theory.axiom(
        "drop of drop", {drop},
        forall({s, k, i},
               implies(0 < k && 0 < i && k + i <= length(s), equal(drop(back, i), drop(s, k + i))),
               {{drop(back, i)}}));
    const Formula middle = drop(take(s, k), i);
    theory.axiom(
        "drop of take", {take, drop},
        forall({s, k, i},
               implies(0 < i && i <= k && k < length(s), equal(middle, take(drop(s, i), k - i))),
               {{middle}}));
  }

  void splits() const {
    theory.axiom(
        "a sequence is its take and its drop", {take, drop},
        forall({s, k, i}, implies(fits && equal(i, k), equal(concat(take(s, k), drop(s, i)), s)),
               {{take(s, k), drop(s, i)}}));
    if (theory.encoding().whole_sequences) return;
    const Formula adjacent = below(k, length(s)) && equal(i, k + 1);
    const Formula one = unit(element(s, k));
    theory.axiom("take of one more", {take},
                 forall({s, k, i}, implies(adjacent, equal(take(s, i), concat(take(s, k), one))),
                        {{take(s, k), take(s, i)}}));
    theory.axiom("drop of one more", {drop},
                 forall({s, k, i}, implies(adjacent, equal(drop(s, k), concat(one, drop(s, i)))),
                        {{drop(s, k), drop(s, i)}}));
  }

  void concatenation() const {
    const Formula both = concat(s, t);
    theory.axiom("concat with nothing", {concat},
                 forall({s, t},
                        implies(equal(length(t), 0), equal(both, s)) &&
                            implies(equal(length(s), 0), equal(both, t)),
                        {{both}}));
    const Formula at_the_seam = equal(k, length(s));
    theory.axiom(
        "take of concat, at the seam", {concat, take},
        forall({s, t, k}, implies(at_the_seam, equal(take(both, k), s)), {{take(both, k)}}));
    theory.axiom(
        "drop of concat, at the seam", {concat, drop},
        forall({s, t, k}, implies(at_the_seam, equal(drop(both, k), t)), {{drop(both, k)}}));
  }

  // The axioms lead from an element of a result to one of its source. These lead the other way.
  void elements_of_results() const {
    const Formula written = update(s, i, x);
    const Formula back = drop(s, k);
    const Formula both = concat(s, t);
    theory.axiom("element that set-idx keeps", {update},
                 forall({s, x, k, i},
                        implies(below(k, length(s)) && !equal(k, i),
                                equal(element(written, k), element(s, k))),
                        {{written, element(s, k)}}));
    theory.axiom("element that drop keeps", {drop},
                 forall({s, k, i},
                        implies(0 < k && k <= i && i < length(s),
                                equal(element(back, i - k), element(s, i))),
                        {{back, element(s, i)}}));
    theory.axiom(
        "element on the left of concat", {concat},
        forall({s, t, i}, implies(below(i, length(s)), equal(element(both, i), element(s, i))),
               {{both, element(s, i)}}));
    theory.axiom("element on the right of concat", {concat},
                 forall({s, t, i},
                        implies(0 < length(s) && below(i, length(t)),
                                equal(element(both, i + length(s)), element(t, i))),
                        {{both, element(t, i)}}));
  }

  void slices_of_concatenation() const {
    const Formula both = concat(s, t);
    const Formula u = theory.bound(s.sort(), 5);
    theory.axiom("concat associates", {concat},
                 forall({s, t, u}, equal(concat(both, u), concat(s, concat(t, u))),
                        {{concat(both, u), concat(t, u)}}));
    const Formula rest = k - length(s);
    const Formula in_left = 0 < k && k < length(s);
    const Formula in_right = 0 < rest && rest < length(t);
    theory.axiom("take of concat", {concat, take},
                 forall({s, t, k},
                        implies(in_left, equal(take(both, k), take(s, k))) &&
                            implies(in_right, equal(take(both, k), concat(s, take(t, rest)))),
                        {{take(both, k)}}));
    theory.axiom("drop of concat", {concat, drop},
                 forall({s, t, k},
                        implies(in_left, equal(drop(both, k), concat(drop(s, k), t))) &&
                            implies(in_right, equal(drop(both, k), drop(t, rest))),
                        {{drop(both, k)}}));
  }

  Theory& theory;
  Formula s, t;  // sequences
  Formula x;     // an element
  Formula k, i;  // integers
  Formula fits;  // k is a place to split s
};

}  // namespace

void Theory::add_sequence_laws(smt::SortId sequence) {
  const SequenceLaws laws(*this, sequences(sequence), sequence);
  laws.writes();
  laws.drops();
  laws.splits();
  laws.concatenation();
  if (encoding().whole_sequences) laws.slices_of_concatenation();
  if (!encoding().costly_laws) return;
  laws.elements_of_results();
  laws.slices_of_concatenation();
}

// It says nothing, but each `same` that a solver meets brings extensionality with it.
void Theory::compare_arguments(Symbol function) {
  const smt::Function declared = store().function(function.id());
  if (std::ranges::none_of(declared.parameters,
                           [&](smt::SortId sort) { return is_sequence(sort); }))
    return;
  Formulas variables;
  Formulas left;
  Formulas right;
  Formulas agree;
  for (const smt::SortId sort : declared.parameters) {
    for (Formulas* side : {&left, &right}) {
      variables.push_back(bound(sort, static_cast<std::uint32_t>(variables.size())));
      side->push_back(variables.back());
    }
    agree.push_back(same(left.back(), right.back()));
  }
  const Formula one = function.apply(left);
  const Formula other = function.apply(right);
  axiom("equal arguments of " + declared.label, {function},
        forall(variables, implies(all_of(agree), equal(one, other)), {{one, other}}));
}

}  // namespace b17::goals
