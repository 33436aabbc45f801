// Sends each expression to its rule, and has the rules for variables, branches and quantifiers.
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "resolve/resolver.hpp"
#include "types/written_types.hpp"
#include "typing/advice.hpp"
#include "typing/generics.hpp"
#include "typing/typer.hpp"

namespace b17::checker {
namespace {

// Whether a variable gets its value from a statement, or is a result.
bool is_bound_after_entry(const Variable& variable) {
  if (variable.role != Variable::Role::Pattern) {
    return is_one_of(variable.role, Variable::Role::Local, Variable::Role::Result);
  }
  return variable.scope.parent().kind() != Kind::Match;
}

}  // namespace

Type Typer::infer(Term term, Type guide) {
  if (term.kind() == Kind::Method) return annotate(term).type = method(term);
  const World world = describe(term.kind()).world;
  const bool is_misplaced =
      in_ghost() ? world == World::Runtime && term.kind() != Kind::Borrow : world == World::Ghost;
  const Type type =
      is_misplaced ? misplaced(term) : infer_form(term, guide ? unknowns_.find(guide) : guide);
  return annotate(term).type = type;
}

Type Typer::infer_form(Term term, Type guide) {
  // clang-format off
  switch (as_expression(term.kind())) {
    using enum ExpressionKind;
    case Integer:
      return literal(term, unknowns_.fresh_literal(mode_));
    case True: case False:
      return rules_.boolean();
    case Text:
      return rules_.make(TypeKind::Vec, {context_.types.integer({8, false})});
    case Variable:
      return variable(term);
    case Add: case Subtract: case Multiply: case Divide: case Remainder: case Neg:
      return arithmetic(term);
    case WrapAdd: case WrapSubtract: case WrapMultiply: case BitAnd: case BitOr: case BitXor:
    case BitNot: case ShiftLeft: case ShiftRight: case RotateLeft: case RotateRight:
      return bit_operation(term);
    case Cast: case WrapCast:
      return cast(term);
    case MinOf: case MaxOf:
      return sized_type(view::Unary(term).operand);
    case Equal: case NotEqual: case Less: case LessEqual: case Greater: case GreaterEqual:
      return comparison(term);
    case And: case Or: case Implies: case Iff: case Not:
      for (const Term operand : term.operands()) expect_bool(operand);
      return rules_.boolean();
    case If: case Match:
      return branches(term, {});
    case Forall: case Exists: case IsetOf:
      return quantifier(term);
    case Apply:
      return application(term, guide);
    case Borrow: case Lend:
      return borrow(term);
    case Old:
      return old(term);
    case Try:
      return early_return(term);
    case Replace: case Pop:
      return write(term);
    case Is:
      return is(term);
    case Field: case Get:
      return projection(term);
    case Tuple:
      return tuple(term, {});
    case Rank:
      if (infer(term.back()); type_of(term.back()).kind() != TypeKind::Data) {
        wrong_operand(term.back(), "a data value");
      }
      return rules_.integer(mode_);
    case Steps:
      return steps(term);
    case Size:
      return size(term);
    case BitLength:
      integer(term.back());
      return rules_.integer(mode_);
    case Hash:
      require_bound(term, infer(term.back()), Bound::Hash);
      return context_.types.integer({64, false});
    case Clone: {
      const Type type = unknowns_.find(infer(term.back()));
      if (!in_ghost()) require_bound(term, type, Bound::Clone);
      return type.kind() == TypeKind::Slice ? sequence_of(type.element()) : type;
    }
    case VecNew:
      return unknowns_.make(TypeKind::Vec, {unknowns_.fresh(mode_, true)});
    case VecLit: case SeqLit: case IsetLit: case MapLit:
      return collection_literal(term, guide);
    case SeqBuild: case SeqOver:
      return comprehension(term, guide);
    case Repeat:
      return repetition(term, guide);
    case Len:
      infer(term.back());
      element_of(term.back());
      return rules_.integer(mode_);
    case Last:
      infer(term.back());
      return element_of(term.back());
    case Multiset:
      infer(term.back());
      return unknowns_.make(TypeKind::Multiset, {element_of(term.back())});
    case Idx:
      return indexed(term);
    case Take: case Drop: case Slice:
      return slice(term);
    case In: case Contains: case Occurrences:
      return search(term);
    case Concat: case Msum: case Union: case Diff: case Inter:
      return combination(term);
    case SeqUpdate:
      return updated_sequence(term);
    case Update: case Lookup:
      break;
  }
  // clang-format on
  infer(term[1]);
  return map_access(term);
}

Type Typer::misplaced(Term term) {
  if (!in_ghost()) return ghost_only(term, name_of_form(term));
  error(term, kRuntimeInLemma,
        fmt::format("ghost code never runs, so it can't use {}", name_of_form(term)),
        term.kind() == Kind::Try ? "take the value out with `match`"
                                 : "do this in a runtime statement, and name its result here");
  salvage(term.operands());
  return invalid();
}

Type Typer::ghost_only(Term term, std::string_view what) {
  Diagnostic& diagnostic =
      error(term, kGhostOnly, fmt::format("{} exists only in ghost code", what),
            "compute the value with runtime operations");
  if (term.kind() == Kind::Last) diagnostic.help = "index with the length less one";
  if (term.kind() == Kind::Size) diagnostic.help = "the number of elements is `len`";
  if (term.kind() == Kind::Concat) diagnostic.help = "`push` the elements in a loop";
  if (term.kind() == Kind::Apply)
    diagnostic.help = "declare it so that it runs, as a `pure fn` does";
  suggest_ghost_statement(diagnostic, term);
  if (term.kind() == Kind::Steps) {
    diagnostic.help = "read it in an invariant or an assert of a def";
    return invalid();
  }
  const InMode ghost(*this, Mode::Ghost);
  infer_form(term, {});
  return invalid();
}

Type Typer::variable(Term term) {
  const Variable* found = term.text() == kReported ? nullptr : scope_.resolve(term);
  if (found == nullptr) return invalid();
  if (found->ghost && !in_ghost() && !is_trial_) {
    suggest_ghost_statement(
        error(term, kGhostVariable,
              fmt::format("runtime code can't read the ghost variable {}", quoted(term)),
              "make it a runtime variable, or read it only in ghost code"),
        term);
    return invalid();
  }
  if (old_ && is_bound_after_entry(*found)) {
    error(term, kWrongType,
          fmt::format("{} has no value on entry, so it can't be in `old`", quoted(term)),
          spelt(term, "put only the parameter in it, as in `old(v)[i]`",
                "put only the parameter in it, as in `(idx (old-of v) i)`"));
  }
  // After the last pass, that index is one past the end of its range.
  return found == closed_index_ ? rules_.integer(Mode::Ghost) : found->type;
}

// An `if` or a `match`, with or without a type that is wanted of it.
Type Typer::branches(Term term, Type wanted) {
  std::vector<Term> values;
  const auto branch = [&](Term value) {
    wanted ? expect(value, wanted) : infer(value);
    values.push_back(value);
  };
  if (term.kind() == Kind::If) {
    const view::If parts(term);
    expect_bool(parts.condition);
    branch(parts.then);
    branch(parts.otherwise);
  } else {
    for_each_arm(term, branch);
  }
  return wanted ? wanted : meet(term, values);
}

Type Typer::quantifier(Term term) {
  const Scope::Block block(scope_, term);
  const auto [bindings, body] = view::Quantifier(term);
  declare_binders(bindings, Variable::Role::Binder);
  expect_bool(body);
  if (term.kind() != Kind::IsetOf) return rules_.boolean();
  return unknowns_.make(TypeKind::Iset, {type_of(view::Binding(bindings.back()).name)});
}

void Typer::declare_binders(Term bindings, Variable::Role role) {
  for (const Term binding : bindings.children()) {
    const Term name = view::Binding(binding).name;
    const Term written = view::Binding(binding).type;
    const bool is_inferred = written.kind() == Kind::InferredType;
    const Type type = is_inferred ? unknowns_.fresh(Mode::Ghost) : written_type(written);
    annotate(written).type = type;
    const Variable& binder = scope_.declare(name, type, role, Mode::Ghost, bindings);
    unknowns_.name(type);
    if (is_inferred) unguarded_.insert(&binder);
    later([=, this] {
      const Type final = type_of(name);
      if (context_.facts.is_bindable(final)) return note_binder(context_, final);
      error(is_inferred ? name : written, kWrongType,
            fmt::format("no binder can range over {}", quote(final)),
            "a binder's type holds no handle, map, multiset, set of sized integers or type that is "
            "recursive through a sequence: range over an index or a key instead");
    });
  }
}

Type Typer::old(Term term) {
  const auto is_lent = [](const Variable* each) { return each->holding == Holding::Lent; };
  if (std::ranges::none_of(item_.parameters, is_lent)) {
    suggest_operand(
        error(term, kWrongType,
              fmt::format("`old` is for `&mut` parameters, and `{}` has none", item_.name),
              "leave it out: in a contract, any other parameter has its value on entry"),
        term);
  } else if (!may_look_back_) {
    suggest_operand(error(term, kWrongType, "this clause is read on entry, so it has no `old`",
                          "leave it out; `old` is for `ensures`, invariants and ghost statements"),
                    term);
  } else {
    const Term outer = std::exchange(old_, term);
    const Type type = infer(term.back());
    old_ = outer;
    return type;
  }
  return infer(term.back());
}

// A borrow that is no runtime argument.
Type Typer::borrow(Term term) {
  const Type type = infer(term.back());
  const Term form = term.parent();
  const bool is_subject = is_one_of(form.kind(), Kind::Match, Kind::MatchStmt);
  if (in_ghost() || (is_subject && term.kind() == Kind::Borrow)) return type;
  suggest_operand(error(term, kMisplacedSlice, "a borrow can only be an argument in a call",
                        fmt::format("write {} alone: reading a place moves nothing, and a borrow "
                                    "is never kept in a variable",
                                    quoted(term.back()))),
                  term);
  return invalid();
}

Type Typer::written_type(Term written) {
  const Type type =
      resolve_type(context_, written, in_ghost() ? TypeUse::Ghost : TypeUse::Runtime, &item_.data);
  note_demands(context_, type);
  return type;
}

}  // namespace b17::checker
