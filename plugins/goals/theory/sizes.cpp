#include "theory/sizes.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "theory/theory.hpp"

namespace b17::goals {

using smt::kInt;
using smt::SortId;

Formula Sizes::of(Formula value) {
  const SortId sort = value.sort();
  if (range(sort).is_fixed()) return theory_.number(range(sort).least);
  if (is_flat(sort)) return of_fields(value, 0);
  if (theory_.is_sequence(sort)) {
    if (const Range& each = range(theory_.element_sort(sort)); each.is_fixed()) {
      return theory_.number(each.least) * theory_.folded_length(value) + 1;
    }
  }
  return symbol(sort)(value);
}

// A sort that is met again within itself has the widest range there.
const Sizes::Range& Sizes::range(SortId sort) {
  const auto [known, is_new] = ranges_.try_emplace(sort);
  if (!is_new) return known->second;
  if (is_one_of(sort, kInt, smt::kBool)) return known->second = {1, 1};
  std::optional<Range> hull;
  for (const std::vector<SortId>& fields : theory_.store().sort(sort).constructors) {
    Range sum{1, 1};
    for (const SortId field : fields) {
      const Range& part = range(field);
      sum.least = sum.least + part.least;
      sum.most = sum.most && part.most ? std::optional(*sum.most + *part.most) : std::nullopt;
    }
    if (hull) {
      sum.least = std::min(sum.least, hull->least);
      sum.most = sum.most && hull->most ? std::max(sum.most, hull->most) : std::nullopt;
    }
    hull = sum;
  }
  return known->second = hull.value_or(Range());
}

// A record whose size can be written out without looking into other records.
bool Sizes::is_flat(SortId sort) {
  const auto& constructors = theory_.store().sort(sort).constructors;
  return constructors.size() == 1 && std::ranges::all_of(constructors.front(), [&](SortId field) {
           return range(field).is_fixed() || theory_.store().sort(field).constructors.empty();
         });
}

Formula Sizes::of_parts(const Formulas& parts) {
  Formula sum = theory_.number(1);
  for (const Formula part : parts) sum = sum + of(part);
  return sum;
}

Formula Sizes::of_fields(Formula value, std::uint32_t constructor) {
  Formulas fields(theory_.store().sort(value.sort()).constructors[constructor].size());
  for (std::uint32_t at = 0; at < fields.size(); ++at) fields[at] = value.field(constructor, at);
  return of_parts(fields);
}

Formula Sizes::as_if_all_like(Formula sequence, bool largest) {
  const SortId sort = sequence.sort();
  const auto [known, is_new] = extremes_.try_emplace({sort, largest});
  if (is_new) {
    known->second = theory_.declare(largest ? Builtin::LargestAt : Builtin::SmallestAt,
                                    largest ? "largest at" : "smallest at", {sort}, kInt);
  }
  const Symbol at = known->second;
  const auto bound_for = [&](Formula s) {
    return theory_.linear_product(theory_.length(s), of(theory_.element(s, at(s)))) + 1;
  };
  if (is_new) {
    const Formula s = theory_.bound(sort, 0);
    const Formula length = theory_.length(s);
    theory_.axiom("the size of a sequence, by its extreme element", {at},
                  forall({s},
                         (largest ? of(s) <= bound_for(s) : bound_for(s) <= of(s)) &&
                             implies(0 < length, below(at(s), length)),
                         {{at(s)}}));
  }
  return bound_for(sequence);
}

Symbol Sizes::symbol(SortId sort) {
  const auto [known, is_new] = symbols_.try_emplace(sort);
  if (!is_new) return known->second;
  const Symbol size = known->second = theory_.declare(Builtin::ValueSize, "size", {sort}, kInt);
  const Formula x = theory_.bound(sort, 0);
  const auto [least, most] = range(sort);
  const Formula is_small = most ? size(x) <= x.number(*most) : theory_.truth(true);
  theory_.axiom("the range of size", {size},
                forall({x}, x.number(least) <= size(x) && is_small, {{size(x)}}));
  if (theory_.is_sequence(sort)) {
    add_sequence_laws(sort, size);
    add_slice_laws(sort, size);
  } else {
    add_data_laws(sort, size);
  }
  return size;
}

// A value is taken apart only once it is built or has a field read, or a tree would unfold for
// ever.
void Sizes::add_data_laws(SortId sort, Symbol size) {
  const auto constructors = theory_.store().sort(sort).constructors;
  const Formula x = theory_.bound(sort, 0);
  for (std::uint32_t constructor = 0; constructor < constructors.size(); ++constructor) {
    Formulas fields;
    std::vector<Formulas> triggers;
    bool is_fixed = true;
    for (const SortId field : constructors[constructor]) {
      const auto position = static_cast<std::uint32_t>(fields.size());
      fields.push_back(theory_.bound(field, position));
      triggers.push_back({size(x), x.field(constructor, position)});
      is_fixed = is_fixed && range(field).is_fixed();
    }
    if (is_fixed) triggers = {{size(x)}};
    const Formula adds_up = equal(size(x), of_fields(x, constructor));
    theory_.axiom("the size of a value, by its fields", {size},
                  forall({x}, implies(x.has_constructor(constructor), adds_up), triggers));
    if (is_fixed) continue;
    const Formula built = size(theory_.construct(sort, constructor, fields));
    theory_.axiom("the size of a constructed value", {size},
                  forall(fields, equal(built, of_parts(fields)), {{built}}));
  }
}

void Sizes::add_sequence_laws(SortId sort, Symbol size) {
  const SequenceSymbols& seq = theory_.sequences(sort);
  const Formula s = theory_.bound(sort, 0);
  const Formula t = theory_.bound(sort, 1);
  const Formula x = theory_.bound(theory_.element_sort(sort), 2);
  const Formula i = theory_.bound(kInt, 3);
  const Formula j = theory_.bound(kInt, 4);
  const Formula length = seq.length(s);
  const auto [least, most] = range(x.sort());

  const Formula is_small =
      most ? size(s) <= s.number(*most) * length + 1 : implies(length <= 0, size(s) <= 1);
  theory_.axiom("the size of a sequence, by its length", {size},
                forall({s}, s.number(least) * length < size(s) && is_small, {{size(s)}}));
  const Formula own = seq.element(s, i);
  theory_.axiom("the size of an element", {size, seq.element},
                forall({s, i},
                       implies(below(i, length), of(own) + length <= size(s) &&
                                                     (1 < length || size(s) <= of(own) + 1)),
                       {{size(s), own}}));
  if (theory_.encoding().laws) {
    const Formula other = seq.element(s, j);
    theory_.axiom(
        "the size of two elements", {size, seq.element},
        forall({s, i, j}, implies(below(i, j) && j < length, of(own) + of(other) < size(s)),
               {{size(s), own, other}}));
  }

  const auto is_made = [&](Formula made, const Formulas& variables, Formula guard, Formula sum) {
    theory_.axiom("the size of `" + theory_.store().function(made.function()).label + '`',
                  {size, Symbol(theory_.store(), made.function())},
                  forall(variables, implies(guard, equal(size(made), sum)), {{size(made)}}));
  };
  is_made(seq.unit(x), {x}, theory_.truth(true), of(x) + 1);
  is_made(seq.concat(s, t), {s, t}, theory_.truth(true), size(s) + size(t) - 1);
  is_made(seq.update(s, i, x), {s, x, i}, below(i, length), size(s) - of(own) + of(x));
  is_made(seq.repeat(i, x), {x, i}, 0 <= i, theory_.linear_product(i, of(x)) + 1);
}

void Sizes::add_slice_laws(SortId sort, Symbol size) {
  const SequenceSymbols& seq = theory_.sequences(sort);
  const Formula s = theory_.bound(sort, 0);
  const Formula i = theory_.bound(kInt, 1);
  const Formula j = theory_.bound(kInt, 2);
  const Formula length = seq.length(s);
  const Formula front = size(seq.take(s, i));
  const Formula back = size(seq.drop(s, i));
  const Formula next = of(seq.element(s, i));

  const Formula last = of(seq.element(s, i - 1));
  const Formula splits = implies(up_to(i, length), equal(front + back, size(s) + 1)) &&
                         implies(below(i, length), next < back) &&
                         implies(0 < i && i <= length, last < front);
  // The sum of the sizes from i to just before j.
  const auto spans = [&](Formula between) {
    return implies(up_to(i, j) && j <= length, j - i <= between &&
                                                   implies(equal(i, j), equal(between, 0)) &&
                                                   implies(i < j, next <= between) &&
                                                   implies(equal(j, i + 1), equal(between, next)));
  };
  const Formula longer_front = size(seq.take(s, j));
  theory_.axiom("the size of a suffix", {size, seq.drop}, forall({s, i}, splits, {{back}}));
  theory_.axiom("the size of a prefix", {size, seq.take}, forall({s, i}, splits, {{front}}));
  theory_.axiom("the size of a longer prefix", {size, seq.take},
                forall({s, i, j}, spans(longer_front - front), {{front, longer_front}}));
  // A slice is a prefix of a suffix, and is measured against the prefixes of the whole.
  const Formula slice = size(seq.take(seq.drop(s, i), j));
  theory_.axiom("the size of a slice", {size, seq.take, seq.drop},
                forall({s, i, j},
                       implies(0 <= i && up_to(j, length - i),
                               equal(slice + front, size(seq.take(s, i + j)) + 1)),
                       {{slice}}));
}

}  // namespace b17::goals
