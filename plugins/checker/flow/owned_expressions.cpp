// Expressions: which operands are taken, which are read in place, and which are written.
#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <vector>

#include "b17/kit/analysis.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "flow/owners.hpp"
#include "items/effects.hpp"

namespace b17::checker::flow {
namespace {

// Whether a Set was written `x += e`. Rust reads x after e there, and this language before.
bool is_compound(Term set) {
  const view::Write parts(set);
  return parts.value.size() == 3 && parts.value[1].kind() == Kind::Variable &&
         parts.value[1].span().begin == parts.place.span().begin &&
         parts.value[2].span().begin != parts.place.span().begin;
}

}  // namespace

bool Owners::is_valid(Term term) const {
  const Meaning& meaning = context_.module.meaning(term);
  return is_expression(term.kind()) && meaning.type && !is_invalid(meaning.type) &&
         (term.kind() != Kind::Variable || meaning.variable != nullptr);
}

bool Owners::is_slice(Term term) const {
  return context_.module.type_of(term).kind() == TypeKind::Slice;
}

bool Owners::is_constant(Term term) const {
  const Item* item = term.kind() == Kind::Apply ? context_.module.meaning(term).item : nullptr;
  return term.kind() == Kind::Text || (item != nullptr && item->is_constant);
}

// Such an `if` can be read in place, since no branch makes a value or runs a statement.
bool Owners::is_choice_of_places(Term term) const {
  if (term.kind() == Kind::If) {
    return is_choice_of_places(view::If(term).then) &&
           is_choice_of_places(view::If(term).otherwise);
  }
  bool is_plain = true;
  walk(term, [&](Term part) {
    const Item* item = context_.module.meaning(part).item;
    is_plain = is_plain && !writes_place(part.kind()) && part.kind() != Kind::Try &&
               (item == nullptr || item->kind != Kind::Spec);
  });
  while (view::is_projection(term.kind()) || is_one_of(term.kind(), Kind::Slice, Kind::Borrow)) {
    term = term[1];
  }
  return is_plain && (term.kind() == Kind::Variable || is_constant(term));
}

void Owners::take(Term term) {
  if (!is_valid(term)) return;
  if (is_slice(term)) return report_slice(term);
  evaluate(term);
  if (!is_moving(term)) return;
  if (is_constant(term)) {
    context_.module.annotate(term).takes = true;
  } else if (term.kind() == Kind::Variable) {
    take_variable(term);
  } else if (view::is_projection(term.kind())) {
    const Variable* root =
        is_place(term) ? context_.module.meaning(place_root(term)).variable : nullptr;
    report_partial_move(term, quoted(view::Projection(term).subject),
                        root != nullptr && root->is_mutable);
  } else if (term.kind() == Kind::Borrow) {
    report_partial_move(term, "a borrow", false);
  }
}

void Owners::take_all(Terms terms) {
  for (const Term term : terms) take(term);
}

void Owners::take_variable(Term term) {
  const Variable& variable = context_.module.variable(term);
  if (variable.holding != Holding::Borrowed) {
    context_.module.annotate(term).moves = true;
    return ledger_.move(variable, term);
  }
  const Source* source = ledger_.source_of(variable);
  if (source == nullptr) return report_partial_move(term, "a borrow", false);
  if (source->lent_subject) wanted_.emplace(source->lent_subject, term);
  report_partial_move(term, quoted(source->subject) + ", which is read in place", false);
}

void Owners::look(Term term) {
  if (!is_valid(term)) return;
  if (term.kind() == Kind::Borrow) return look(view::Unary(term).operand);
  if (term.kind() == Kind::If && (is_moving(term) || is_slice(term)) && is_choice_of_places(term)) {
    take(view::If(term).condition);
    for (const Term branch : term.children(2)) look(branch);
  } else if (const std::optional<Path> path = locate(term)) {
    ledger_.hold(path->borrowed(), term);
  }
}

std::optional<Path> Owners::locate(Term term) {
  if (!is_valid(term) || is_constant(term)) return {};
  const Meaning& meaning = context_.module.meaning(term);
  const Kind kind = term.kind();
  if (kind == Kind::Variable) {
    const Source* source = ledger_.source_of(*meaning.variable);
    if (source != nullptr || is_moving(term)) ledger_.use(*meaning.variable, term);
    return source != nullptr ? source->path : Path(*meaning.variable);
  }
  if (is_one_of(kind, Kind::Borrow, Kind::Lend)) return locate(view::Unary(term).operand);
  if (is_one_of(kind, Kind::Field, Kind::Get)) {
    std::optional<Path> path = locate(view::Projection(term).subject);
    const Item* data = kind == Kind::Field ? meaning.item : nullptr;
    const bool is_indirect =
        data != nullptr &&
        (data->data.constructors.size() > 1 || is_boxed(*data, meaning.constructor, meaning.field));
    if (path) path->add_field(meaning.constructor, meaning.field, is_indirect);
    return path;
  }
  if (!is_one_of(kind, Kind::Idx, Kind::Slice)) {
    take(term);
    return {};
  }
  std::optional<Path> path = locate(term[1]);
  const std::size_t holds = ledger_.hold_count();
  if (path) {
    path->close();
    ledger_.hold(path->borrowed(), term[1]);
  }
  take_all(term.children(2));
  ledger_.release(holds);
  return path;
}

void Owners::evaluate(Term term) {
  // clang-format off
  switch (as_expression(term.kind())) {
    using enum ExpressionKind;
    case Variable: case Idx: case Field: case Get: case Slice: case Borrow: case Lend:
      locate(term);
      return;

    case Add: case Subtract: case Multiply: case Divide: case Remainder: case Neg:
    case And: case Or: case Implies: case Iff: case Not:
    case WrapAdd: case WrapSubtract: case WrapMultiply: case Cast: case WrapCast:
    case BitAnd: case BitOr: case BitXor: case BitNot:
    case ShiftLeft: case ShiftRight: case RotateLeft: case RotateRight:
    case Tuple: case VecLit: case Repeat:
      return take_all(term.operands());

    case Equal: case NotEqual: case Less: case LessEqual: case Greater: case GreaterEqual:
    case Len: case Is: case In: case Clone: case Hash:
      return compare(term);

    case Apply:
      return call(term);
    case Replace: case Pop:
      return write(term);
    case Try:
      take(view::Unary(term).operand);
      if (is_reachable_) ledger_.leave(term);
      return;
    case If:
      take(view::If(term).condition);
      branches(term.children(2), [&](Term value) { take(value); return true; });
      return;
    case Match:
      match(term);
      return;
    case SeqBuild:
      take(view::SeqBuild(term).count);
      return passes([&] { ledger_.exit_loop(); take(view::SeqBuild(term).body); return true; });
    case SeqOver:
      take_all(view::SeqOver(term).range.operands());
      return passes([&] { ledger_.exit_loop(); take(view::SeqOver(term).body); return true; });

    case Integer: case True: case False: case MinOf: case MaxOf: case Text: case VecNew:
    // The rest are ghost, and have been reported.
    case Forall: case Exists: case SeqLit: case Take: case Drop: case Concat: case Last:
    case Contains: case Multiset: case Msum: case Occurrences: case Rank: case IsetLit: case IsetOf:
    case MapLit: case Union: case Diff: case Inter: case Update: case Lookup: case SeqUpdate:
    case Old: case Steps: case Size: case BitLength:
      return;
  }
  // clang-format on
}

// Any operation that only reads. An operand that can be copied is copied at once.
void Owners::compare(Term term) {
  const std::size_t holds = ledger_.hold_count();
  for (const Term operand : term.operands()) {
    if (!is_valid(operand)) continue;
    is_moving(operand) || is_slice(operand) ? look(operand) : take(operand);
  }
  ledger_.release(holds);
}

void Owners::call(Term term) {
  const Item* callee = context_.module.meaning(term).item;
  const Terms arguments = view::Call(term).arguments;
  if (callee == nullptr || (is_ghost(callee->kind) && !callee->is_pure)) return;
  if (callee->kind == Kind::Data) return take_all(arguments);
  if (arguments.size() != callee->parameters.size()) return;

  const std::size_t holds = ledger_.hold_count();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Variable& parameter = *callee->parameters[i];
    if (!parameter.type || is_invalid(parameter.type)) continue;
    if (arguments[i].kind() == Kind::Lend) {
      const Term place = view::Unary(arguments[i]).operand;
      if (const std::optional<Path> path = locate(place)) ledger_.hold(*path, place, true);
    } else if (parameter.holding != Holding::Owned || parameter.type.kind() == TypeKind::Slice) {
      look(arguments[i]);
    } else {
      take(arguments[i]);
    }
  }
  ledger_.call(holds);
}

void Owners::write(Term term) {
  const Term place = view::Write(term).place;
  if (!is_valid(place)) return;
  // Such a write has been reported.
  const Variable* root =
      is_place(place) ? context_.module.meaning(place_root(place)).variable : nullptr;
  if (root != nullptr && root->holding == Holding::Borrowed && !root->is_mutable)
    return take_all(term.children(2));
  const Writes writes = describe(term.kind()).writes;
  if (writes == Writes::Place && is_slice(place)) return report_slice(place);
  // Such an assignment needs nothing of the old value, which its new one may be made from.
  if (term.kind() == Kind::Set && place.kind() == Kind::Variable) {
    const std::size_t holds = ledger_.hold_count();
    if (is_compound(term)) ledger_.hold(Path(context_.module.variable(place)), place);
    take(view::Write(term).value);
    ledger_.release(holds);
    ledger_.write(Path(context_.module.variable(place)), place);
    if (is_moving(place)) ledger_.moves().assign(context_.module.variable(place));
    return;
  }
  const std::optional<Path> path = locate(place);
  const std::size_t holds = ledger_.hold_count();
  if (path) ledger_.hold(*path, place);
  take_all(term.children(2));
  ledger_.release(holds);
  if (path) ledger_.write(*path, place);
}

// The `let` or the `match` that moves a part out of a variable or a temporary, if any can.
std::string Owners::unpacking(Term part) const {
  if (!is_infix(part) || !is_one_of(part.kind(), Kind::Field, Kind::Get)) return "";
  const Term whole = view::Projection(part).subject;
  const Variable* variable = context_.module.meaning(whole).variable;
  if (view::is_projection(whole.kind()) ||
      (variable != nullptr && variable->holding != Holding::Owned))
    return "";
  const Meaning& meaning = context_.module.meaning(part);
  const DataConstructor* constructor =
      meaning.item == nullptr ? nullptr : &meaning.item->data.constructors[meaning.constructor];
  std::vector<std::string> names(constructor != nullptr
                                     ? constructor->fields.size()
                                     : context_.module.type_of(whole).arguments().size(),
                                 "_");
  names[meaning.field] = constructor != nullptr ? constructor->fields[meaning.field].name : "part";
  const std::string pattern = fmt::format(
      "{}({})",
      constructor != nullptr ? context_.names.spelling_of(*meaning.item, constructor->name) : "",
      join(names, ", "));
  constexpr std::size_t kLongest = 40;
  const std::string subject = shorten(whole.written(), kLongest);
  return constructor != nullptr && meaning.item->data.constructors.size() > 1
             ? fmt::format("match {} {{ {} => … }}", subject, pattern)
             : fmt::format("let {} = {};", pattern, subject);
}

void Owners::report_partial_move(Term term, const std::string& whole, bool can_replace) {
  const Term value = term.kind() == Kind::Borrow ? view::Unary(term).operand : term;
  std::string help = spelt(term, "use `clone(…)` of it", "use `(clone-of …)` of it");
  if (can_replace) {
    help += spelt(term, ", or take it out with `replace(&mut PLACE, NEW)`",
                  ", or take it out with `(replace PLACE NEW)`");
  } else {
    help += ", or use it only where it is borrowed";
  }
  if (const std::string form = unpacking(term); !form.empty())
    help += fmt::format("; or take the whole apart, with `{}`", form);
  if (const Term tuple = term.parent();
      tuple.kind() == Kind::Tuple &&
      is_one_of(tuple.parent().kind(), Kind::Match, Kind::MatchStmt)) {
    help = "a tuple owns its parts: match them one at a time, with one `match` inside the other";
  }
  Splice repair = cloning(value);
  repair.begin = term.span().begin;
  repair.end = term.span().end;
  context_.reporter
      .error(term, kPartialMove, fmt::format("{} would move out of {}", quoted(value), whole), help)
      .suggestions.push_back(repair);
}

// After a type error this would only say the same again.
void Owners::report_slice(Term term) {
  if (!is_well_typed_) return;
  context_.reporter.error(
      term, kMisplacedSlice,
      fmt::format("{} is a slice, which can't be stored or assigned as a whole", quoted(term)),
      "write the slice where it is read or passed, or clone it to get a vector");
}

}  // namespace b17::checker::flow
