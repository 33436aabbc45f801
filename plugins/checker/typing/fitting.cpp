// Holds a value to the type that is wanted of it, and values that meet to one type.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "typing/advice.hpp"
#include "typing/generics.hpp"
#include "typing/typer.hpp"

namespace b17::checker {
namespace {

// For an operation of sequences or integers that is tried on another collection; or else nothing.
std::string help_for_collection(const Names& names, const TypeFacts& facts, Term form, Type type) {
  const Kind kind = form.kind();
  if (type.kind() == TypeKind::Multiset) {
    return "multisets are only compared with `==` and added with `msum`: ask `occurrences(s, x)` "
           "of the sequence itself";
  }
  if (is_one_of(type.kind(), TypeKind::Iset, TypeKind::Map)) {
    if (kind == Kind::Len)
      return "a set or a map may be infinite, and has no size: keep a count, or a seq of its keys";
    return is_one_of(kind, Kind::Add, Kind::Subtract, Kind::Multiply)
               ? "combine sets with `union`, `diff` and `inter`"
               : "";
  }
  if (type.kind() != TypeKind::Data ||
      !is_one_of(kind, Kind::Len, Kind::In, Kind::Contains, Kind::Idx))
    return "";
  const std::string_view name = kind == Kind::Len ? "len" : kind == Kind::Idx ? "get" : "contains";
  const Declared* method = names.method_of(*facts.of(type.data()).item, name);
  if (method == nullptr || !method->item->is_public) return "";
  return fmt::format("call `{}`; in a contract, speak of what its module's ghost functions give",
                     names.spelling_of(*method->item, name));
}

}  // namespace

Type Typer::expect(Term term, Type wanted) {
  // Each branch and each part of a tuple widens by itself.
  if (is_one_of(term.kind(), Kind::If, Kind::Match))
    return annotate(term).type = branches(term, wanted);
  if (term.kind() == Kind::Tuple && !in_ghost() && unknowns_.is_shapeless(wanted)) {
    std::vector<Type> parts(term.operands().size());
    std::ranges::generate(parts, [&] { return unknowns_.fresh(mode_); });
    unknowns_.relate(unknowns_.make(TypeKind::Tuple, std::move(parts)), wanted, Relation::Same);
  }
  const Type shape = unknowns_.find(wanted);
  if (term.kind() == Kind::Tuple && shape.kind() == TypeKind::Tuple &&
      shape.arguments().size() == term.operands().size()) {
    return annotate(term).type = tuple(term, shape);
  }
  const Type type = infer(term, wanted);
  flow(term, wanted, in_ghost() ? Relation::Subtype : Relation::Widens);
  return type;
}

// For a term that has been inferred.
void Typer::flow(Term term, Type wanted, Relation relation) {
  if (unknowns_.is_shapeless(wanted) && !in_ghost()) stored(term);
  unknowns_.relate(type_of(term), wanted, relation);
  later([=, this] { check_fit(term, unknowns_.resolve(wanted), relation); });
}

void Typer::check_fit(Term term, Type wanted, Relation relation) {
  const Type type = type_of(term);
  if (rules_.fits(type, wanted, relation == Relation::Same ? Mode::Runtime : mode_)) return;
  const bool converts = (relation == Relation::Widens && holds_all(wanted, type)) ||
                        (relation == Relation::Shape && rules_.has_shape_of(type, wanted));
  if (converts) {
    annotate(term).converts_to = wanted;
  } else {
    report_mismatch(term, type, wanted);
  }
}

void Typer::report_mismatch(Term term, Type type, Type wanted) {
  Diagnostic& diagnostic =
      error(term, kWrongType,
            fmt::format("expected {}, but {} is {}", quote(wanted), quoted(term), quote(type)), "");
  advise_on_mismatch(diagnostic, term, type, wanted, mode_);
  if (const Term form = term.parent();
      form.kind() == Kind::Not && type.is_sized_integer() && form.written().starts_with('!')) {
    diagnostic.help = "`!` is for bools: `~` flips the bits of an integer";
    diagnostic.suggestions.push_back({form.span().begin, form.span().begin + 1, "~"});
    annotate(form).type = invalid();
  }
  annotate(term).type = invalid();
}

// The one type of some terms that have been inferred, of which there is at least one.
Type Typer::meet(Term form, const std::vector<Term>& terms) {
  if (!in_ghost()) return meet_exactly(form, terms);
  Type joined = type_of(terms.front());
  for (std::size_t i = 1; i < terms.size(); ++i) joined = unknowns_.join(joined, type_of(terms[i]));
  later([=, this] {
    const Type result = unknowns_.resolve(joined);
    Type so_far = type_of(terms.front());
    for (const Term term : terms) {
      so_far = rules_.join(so_far, type_of(term), Mode::Ghost);
      if (!so_far) return report_no_meeting(form, terms.front(), term);
    }
    for (const Term term : terms) check_fit(term, result, Relation::Subtype);
  });
  return joined;
}

// As operands meet at run time: integers at the widest of them, and other values at the same type.
Type Typer::meet_exactly(Term form, const std::vector<Term>& terms) {
  Type met = type_of(terms.front());
  for (const Term term : terms) {
    const Type type = type_of(term);
    const auto may_be_integer = [&](Type each) { return is_open(each) || each.is_integer(); };
    met = unknowns_.find(met);
    if (may_be_integer(met) && may_be_integer(type) &&
        (unknowns_.is_integer(met) || unknowns_.is_integer(type))) {
      met = unknowns_.wider(met, type, mode_);
    } else {
      unknowns_.relate(type, met, Relation::Same);
      if (is_invalid(type)) met = type;
    }
  }
  later([=, this] {
    Term widest = terms.front();
    for (const Term term : terms) {
      const Type type = type_of(term);
      if (is_invalid(type)) return;
      if (holds_all(type, type_of(widest))) widest = term;
      if (type != type_of(widest) && !holds_all(type_of(widest), type)) {
        return report_no_meeting(form, widest, term);
      }
    }
    const Type result = unknowns_.resolve(met);
    if (result != type_of(widest)) {
      error(form, kWrongType, fmt::format("can't tell at which type {} works", quoted(form)),
            "write the types of the variables in it");
      return;
    }
    for (const Term term : terms) {
      if (type_of(term) != result) annotate(term).converts_to = result;
    }
  });
  return met;
}

void Typer::report_no_meeting(Term form, Term left, Term right) {
  const Type first = type_of(left);
  const Type second = type_of(right);
  Diagnostic& diagnostic =
      error(form, kWrongType,
            fmt::format("{} needs one type, but {} is {} and {} is {}", name_of_form(form),
                        quoted(left), quote(first), quoted(right), quote(second)),
            "make the types agree");
  if (first.is_sized_integer() && second.is_sized_integer()) {
    diagnostic.help = fmt::format("neither type holds the other: convert one operand with `{}`",
                                  spelt(form, "as", "cast-to"));
    suggest_cast(diagnostic, right, first);
    suggest_cast(diagnostic, left, second);
  } else {
    advise_on_mismatch(diagnostic, right, second, first, mode_);
  }
  annotate(form).type = invalid();
}

// The type that an inferred term has once it is kept in a variable or in another value.
Type Typer::stored(Term term) {
  const Type type = type_of(term);
  if (type.kind() != TypeKind::Slice) return type;
  if (in_ghost()) return unknowns_.make(TypeKind::Seq, type.arguments());
  error(term, kMisplacedSlice,
        fmt::format("the slice {} can only be read or passed on, not kept", quoted(term)),
        fmt::format("write it where it is used, or copy it into a vector with `{}`",
                    spelt(term, "clone", "clone-of")));
  return annotate(term).type = invalid();
}

// An operand of any integer type.
Type Typer::integer(Term term) {
  unknowns_.shape_like(infer(term), rules_.integer(mode_));
  const Type type = type_of(term);
  return unknowns_.is_integer(type) ? type : wrong_operand(term, "an integer");
}

// Of a term that has been inferred.
Type Typer::element_of(Term sequence) {
  unknowns_.shape_like(type_of(sequence), rules_.make(TypeKind::Seq, {rules_.boolean()}));
  const Type type = type_of(sequence);
  return type.is_sequence() ? type.element() : wrong_operand(sequence, "a sequence");
}

Type Typer::wrong_operand(Term term, std::string_view wanted) {
  later([=, this] {
    const Type type = type_of(term);
    if (is_invalid(type)) return;
    const Term form = term.parent();
    Diagnostic& diagnostic = error(term, kWrongType,
                                   fmt::format("{} takes {}, but {} is {}", name_of_form(form),
                                               wanted, quoted(term), quote(type)),
                                   fmt::format("give it {}", wanted));
    if (type.kind() == TypeKind::Bool &&
        is_one_of(form.kind(), Kind::BitAnd, Kind::BitOr, Kind::BitXor)) {
      diagnostic.help = spelt(term, "combine bools with `&&`, `||` or `!=`",
                              "combine bools with `and`, `or` or `!=`");
    } else if (type.is_sequence() && form.kind() == Kind::Add) {
      diagnostic.help =
          spelt(term, "join sequences with `++` in ghost code, and `push` at run time",
                "join sequences with `concat` in ghost code, and `push` at run time");
      if (in_ghost() && form.head().written() == "+")
        diagnostic.suggestions.push_back(replacing(form.head(), spelt(term, "++", "concat")));
      for (const Term operand : form.operands()) annotate(operand).type = invalid();
    } else if (const std::string help =
                   help_for_collection(context_.names, context_.facts, form, type);
               !help.empty()) {
      diagnostic.help = help;
    } else if (wanted == "an integer" && !type.is_sequence()) {
      advise_on_mismatch(diagnostic, term, type, rules_.integer(mode_), mode_);
    }
    annotate(term).type = invalid();
  });
  return invalid();
}

void Typer::require_bound(Term form, Type type, Bound bound) {
  later([=, this] {
    check_bound(context_, form, unknowns_.resolve(type), bound, [&] { return name_of_form(form); });
  });
}

// For the operands of a form that has failed: finds their own mistakes and no others.
void Typer::salvage(Terms terms) {
  for (const Term term : terms) {
    if (is_one_of(term.kind(), Kind::Borrow, Kind::Lend)) {
      salvage(term.operands());
    } else if (is_expression(term.kind()) || term.kind() == Kind::Method) {
      unknowns_.relate(infer(term), invalid(), Relation::Same);
    }
  }
}

}  // namespace b17::checker
