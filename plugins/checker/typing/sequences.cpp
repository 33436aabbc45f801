// Vectors, slices, seqs, multisets, sets and maps.
#include <fmt/core.h>

#include <cstddef>
#include <vector>

#include "typing/advice.hpp"
#include "typing/typer.hpp"

namespace b17::checker {

Type Typer::sequence_of(Type element) {
  return unknowns_.make(in_ghost() ? TypeKind::Seq : TypeKind::Vec, {element});
}

Type Typer::indexed(Term term) {
  const auto [subject, index] = view::Projection(term);
  if (unknowns_.find(infer(subject)).kind() == TypeKind::Map)
    return as_map_form(term, Kind::Lookup);
  const Type element = element_of(subject);
  is_invalid(element) ? infer(index) : integer(index);
  return element;
}

Type Typer::slice(Term term) {
  infer(term[1]);
  const Type element = element_of(term[1]);
  for (const Term end : term.children(2)) {
    if (end.kind() != Kind::Wildcard) integer(end);
  }
  return unknowns_.make(in_ghost() ? TypeKind::Seq : TypeKind::Slice, {element});
}

// The type of a literal's entries.
Type Typer::entries(Term literal, const std::vector<Term>& terms, Type guide) {
  if (!in_ghost() || terms.empty()) {
    const Type element =
        !in_ghost() && guide && guide.is_sequence() ? guide.element() : unknowns_.fresh(mode_);
    for (const Term entry : terms) expect(entry, element);
    return element;
  }
  for (const Term entry : terms) infer(entry);
  const Type joined = unknowns_.find(meet(literal, terms));
  return joined.kind() == TypeKind::Slice ? sequence_of(joined.element()) : joined;
}

Type Typer::collection_literal(Term term, Type guide) {
  std::vector<Term> keys;
  std::vector<Term> values;
  for (const Term entry : term.operands()) {
    const bool is_pair = entry.kind() == Kind::MapEntry;
    keys.push_back(is_pair ? view::MapEntry(entry).key : entry);
    if (is_pair) values.push_back(view::MapEntry(entry).value);
  }
  const Type key = entries(term, keys, guide);
  if (term.kind() == Kind::MapLit)
    return unknowns_.make(TypeKind::Map, {key, entries(term, values, guide)});
  return term.kind() == Kind::IsetLit ? unknowns_.make(TypeKind::Iset, {key}) : sequence_of(key);
}

Type Typer::comprehension(Term term, Type guide) {
  const bool counts = term.kind() == Kind::SeqBuild;
  const Term binder = counts ? view::SeqBuild(term).binder : view::SeqOver(term).binder;
  const Term body = counts ? view::SeqBuild(term).body : view::SeqOver(term).body;
  Type index = counts ? integer(view::SeqBuild(term).count) : range(view::SeqOver(term).range);
  if (in_ghost()) index = rules_.integer(mode_);
  unknowns_.name(index);
  const Scope::Block block(scope_, body.parent());
  scope_.declare(binder, index, Variable::Role::Binder, mode_, binder.parent());
  return sequence_of(entries(term, {body}, guide));
}

Type Typer::repetition(Term term, Type guide) {
  const auto [value, count] = view::Binary(term);
  const Type element = entries(term, {value}, guide);
  integer(count);
  if (!in_ghost()) require_bound(term, element, Bound::Clone);
  return sequence_of(element);
}

Type Typer::search(Term term) {
  const bool member_first = term.kind() == Kind::In;
  const Term whole = term[member_first ? 2 : 1];
  const Term member = term[member_first ? 1 : 2];
  const Type collection = unknowns_.find(infer(whole));
  const bool is_keyed =
      term.kind() == Kind::Contains && is_one_of(collection.kind(), TypeKind::Iset, TypeKind::Map);
  const Type element = is_keyed ? collection.element() : element_of(whole);
  if (in_ghost()) {
    key_into(term, element, member);
  } else {
    expect(member, element);
    require_bound(term, element, Bound::Eq);
  }
  return term.kind() == Kind::Occurrences ? rules_.integer(mode_) : rules_.boolean();
}

// The least type that holds a ghost collection's `part` and a value that is sought or put there.
Type Typer::key_into(Term form, Type part, Term key) {
  infer(key);
  if (key.kind() == Kind::Variable && unguarded_.erase(annotate(key).variable) != 0) {
    unknowns_.relate(part, type_of(key), Relation::Same);
  }
  const Type joined = unknowns_.join(part, stored(key));
  later([=, this] {
    const Type wanted = unknowns_.resolve(part);
    if (!rules_.join(wanted, type_of(key), Mode::Ghost)) {
      report_mismatch(key, type_of(key), wanted);
      annotate(form).type = invalid();
    } else {
      check_fit(key, unknowns_.resolve(joined), Relation::Subtype);
    }
  });
  return joined;
}

Type Typer::combination(Term term) {
  const auto [left, right] = view::Binary(term);
  infer(left);
  infer(right);
  const auto is_fit = [&](Term side) {
    if (term.kind() == Kind::Concat) return !is_invalid(element_of(side));
    const TypeKind kind = type_of(side).kind();
    if (term.kind() == Kind::Msum) {
      return kind == TypeKind::Multiset || !is_invalid(wrong_operand(side, "a multiset"));
    }
    const bool unites = term.kind() == Kind::Union;
    return kind == TypeKind::Iset || (unites && kind == TypeKind::Map) ||
           !is_invalid(wrong_operand(side, unites ? "a set or a map" : "a set"));
  };
  // Two wrong operands mean that the operation is the wrong one, which is one mistake.
  if (!is_fit(left) || !is_fit(right)) return invalid();
  const Type joined = unknowns_.find(meet(term, {left, right}));
  return joined.is_sequence() ? sequence_of(joined.element()) : joined;
}

// A Lookup or an Update whose map has been inferred.
Type Typer::map_access(Term term) {
  unknowns_.shape_like(type_of(term[1]),
                       rules_.make(TypeKind::Map, {rules_.boolean(), rules_.boolean()}));
  const Type map = type_of(term[1]);
  if (map.kind() != TypeKind::Map) {
    salvage(term.children(2));
    return wrong_operand(term[1], "a map");
  }
  const Type key = key_into(term, map.element(), term[2]);
  if (term.kind() == Kind::Lookup) return map.arguments().back();
  return unknowns_.make(TypeKind::Map, {key, key_into(term, map.arguments().back(), term[3])});
}

// Infix writes a map's forms as it does a sequence's, and only the type tells them apart.
Type Typer::as_map_form(Term term, Kind kind) {
  if (own_ != nullptr) {
    own_->set_kind(term.id(), kind);
    return map_access(term);
  }
  error(term.head(), kWrongType,
        fmt::format("{} takes a sequence, but {} is a map", name_of_form(term), quoted(term[1])),
        fmt::format("write `{}`", keyword(kind)))
      .suggestions.push_back(replacing(term.head(), std::string(keyword(kind))));
  salvage(term.children(2));
  return invalid();
}

Type Typer::updated_sequence(Term term) {
  const view::Update parts(term);
  if (unknowns_.find(infer(parts.map)).kind() == TypeKind::Map)
    return as_map_form(term, Kind::Update);
  const Type element = element_of(parts.map);
  integer(parts.key);
  return sequence_of(key_into(term, element, parts.value));
}

}  // namespace b17::checker
