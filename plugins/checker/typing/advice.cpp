#include "typing/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::checker {
namespace {

constexpr std::size_t kLongestAdvice = 200;

bool is_argument_of_sorted(Term term) {
  const Term above = term.parent();
  return above && above.kind() == Kind::Apply && view::Call(above).callee.text() == "sorted";
}

constexpr auto kInfixNames = std::to_array<std::pair<Kind, std::string_view>>({
    {Kind::And, "&&"},          {Kind::Or, "||"},           {Kind::Implies, "==>"},
    {Kind::Iff, "<==>"},        {Kind::Not, "!"},           {Kind::Neg, "-"},
    {Kind::BitAnd, "&"},        {Kind::BitOr, "|"},         {Kind::BitXor, "^"},
    {Kind::BitNot, "~"},        {Kind::RotateLeft, "rotl"}, {Kind::RotateRight, "rotr"},
    {Kind::Cast, "as"},         {Kind::WrapCast, "as%"},    {Kind::Idx, "[]"},
    {Kind::SetIdx, "[]"},       {Kind::Slice, "[..]"},      {Kind::SeqUpdate, "[:=]"},
    {Kind::Concat, "++"},       {Kind::In, "in"},           {Kind::Contains, "in"},
    {Kind::Pop, "pop"},         {Kind::Clone, "clone"},     {Kind::Hash, "hash"},
    {Kind::Lend, "&mut"},       {Kind::Old, "old"},         {Kind::ForEach, "for"},
    {Kind::VecLit, "[...]"},    {Kind::SeqLit, "[...]"},    {Kind::Repeat, "[e; n]"},
    {Kind::SeqBuild, "[...]"},  {Kind::SeqOver, "[...]"},   {Kind::Range, ".."},
    {Kind::ClosedRange, "..="}, {Kind::IsetLit, "iset"},    {Kind::IsetOf, "iset"},
    {Kind::MapLit, "map"},      {Kind::Get, "."},           {Kind::Field, "."},
    {Kind::Set, "="},           {Kind::GhostSet, "="},      {Kind::LetMut, "var"},
    {Kind::Steps, "steps"},     {Kind::Size, "size"},       {Kind::BitLength, "bit_length"},
});

// Each row has names with a space on both sides, and what to write in their place.
constexpr auto kForeignFunctions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {" and_then map_or map_err ok_or unwrap_or_else ", "take the value out with `match` or `?`"},
    {" iter_mut ", "write through an index: `for i in 0..len(v) { v[i] = …; }`"},
    {" all any ", "write a loop, or in ghost code `forall x in s :: p` or `exists x in s :: p`"},
    {" sum product fold count filter collect zip position windows chunks ",
     "there are no iterators: write a loop, or for a proof a recursive `ghost fn`"},
    {" range ", "write `for i in a..b`"},
    {" abs ", "write `if x < 0 { -x } else { x }`, or declare that as a `pure fn`"},
    {" min max ", "write `if a < b { a } else { b }` or the like, or declare that as a `pure fn`"},
    {" pow ", "declare it as a recursive function, or write `1 << n` for a power of two"},
    {" checked_add checked_sub checked_mul saturating_add saturating_sub ",
     "compare with the limit first, as in `if a <= u32.max - b`"},
    {" rev ", "count down with `while`, or index with `n - 1 - i`"},
    {" new with_capacity ", "write `[]`, and then `reserve` if you wish"},
    {" append ", "write `v.push(x)` for one element, or `for x in s { v.push(x); }` for several"},
    {" extend ", "push each element: `for x in s { v.push(x); }`"},
    {" get ", "index it, as in `v[0]`, where the index can be proved to be in range"},
    {" into from try_into ", "convert an integer with `as`"},
    {" cmp ", "compare with `<` and `==`, which work on any runtime value"},
});

std::string applied(std::string_view name, const std::vector<std::string>& parts, Term at) {
  if (!is_infix(at))
    return fmt::format("({}{}{})", name, parts.empty() ? "" : " ", join(parts, " "));
  return fmt::format("{}({})", name, join(parts, ", "));
}

// A term that the resolver made up, such as the sum in `x += 1`, starts where its statement does.
bool is_written(Term term) {
  Term statement = term;
  while (statement && !is_statement(statement.kind())) statement = statement.parent();
  if (term.span().begin == term.span().end) return false;
  return !statement || term.is_atom() || statement.span().begin != term.span().begin;
}

bool binds_tightly(Term term) {
  return term.is_atom() || view::is_projection(term.kind()) ||
         is_one_of(term.kind(), Kind::Apply, Kind::Len, Kind::Try, Kind::Pop, Kind::Hash);
}

bool is_core_data(Type type, std::string_view name) {
  return type.kind() == TypeKind::Data && type.data().name == name && !type.arguments().empty();
}

std::string help_for_narrowing(Term term, Type type, Type wanted) {
  const std::string_view name = wanted.format().name();
  if (type.kind() == TypeKind::Int) {
    return fmt::format("ghost arithmetic and `len` give `int`: declare `int`, or convert with `{}`",
                       is_infix(term) ? fmt::format("as {}", name) : "cast-to");
  }
  if (!is_infix(term)) return "convert it with `cast-to`, which must fit, or with `wrap-to`";
  return fmt::format("convert it with `as {0}`, which must fit, or with `as% {0}`, which wraps",
                     name);
}

}  // namespace

std::string name_of_form(Term form) {
  if (form.kind() == Kind::Apply) return quoted(form.head());
  const auto* row =
      std::ranges::find(kInfixNames, form.kind(), &decltype(kInfixNames)::value_type::first);
  const bool renamed = is_infix(form) && row != kInfixNames.end();
  return fmt::format("`{}`", renamed ? row->second : keyword(form.kind()));
}

std::string shape_of(const DataConstructor& constructor, Term at) {
  if (constructor.fields.empty() && is_infix(at)) return std::string(constructor.name);
  std::vector<std::string> names;
  names.reserve(constructor.fields.size());
  for (const DataField& field : constructor.fields) names.emplace_back(field.name);
  return shorten(applied(constructor.name, names, at), kLongestAdvice);
}

std::string shapes_of(const DataType& data, Term at) {
  std::string text;
  for (const DataConstructor& constructor : data.constructors) {
    if (text.size() > kLongestAdvice) break;
    text += fmt::format("{}`{}`", text.empty() ? "" : ", ", shape_of(constructor, at));
  }
  return shorten(text, kLongestAdvice);
}

std::string heading_of(const Item& function, Term at) {
  const Spelling spelling = at.tree().spelling();
  std::vector<std::string> parts;
  for (const Variable* parameter : function.parameters) {
    if (parts.size() > kLongestAdvice) break;
    const std::string type = show(view::Binding(parameter->declaration.parent()).type, spelling);
    parts.push_back(is_infix(at) ? fmt::format("{}: {}", parameter->name, type)
                                 : fmt::format("({} {})", parameter->name, type));
  }
  return shorten(applied(function.written_name, parts, at), kLongestAdvice);
}

void suggest_cast(Diagnostic& diagnostic, Term term, Type type) {
  if (!is_written(term) || !type.is_sized_integer()) return;
  const std::string_view name = type.format().name();
  std::string text = fmt::format("(cast-to {} {})", term.written(), name);
  if (is_infix(term)) {
    text = binds_tightly(term) ? fmt::format("{} as {}", term.written(), name)
                               : fmt::format("({}) as {}", term.written(), name);
  }
  diagnostic.suggestions.push_back(replacing(term, std::move(text)));
}

void suggest_lending(Diagnostic& diagnostic, Term term) {
  const std::string_view place = (term.kind() == Kind::Borrow ? term.back() : term).written();
  diagnostic.suggestions.push_back(replacing(term, is_infix(term)
                                                       ? fmt::format("&mut {}", place)
                                                       : fmt::format("(borrow-mut {})", place)));
}

void suggest_operand(Diagnostic& diagnostic, Term borrow) {
  diagnostic.suggestions.push_back(replacing(borrow, std::string(borrow.back().written())));
}

void suggest_ghost_statement(Diagnostic& diagnostic, Term use) {
  Term statement = use;
  while (statement && !is_statement(statement.kind())) statement = statement.parent();
  if (!statement) return;
  if (!is_one_of(statement.kind(), Kind::IfStmt, Kind::Let, Kind::LetMut, Kind::Unpack)) return;
  const std::string_view word =
      statement.kind() == Kind::LetMut && is_infix(use)
          ? "var"
          : keyword(statement.kind() == Kind::Unpack && is_infix(use) ? Kind::Let
                                                                      : statement.kind());
  const std::string prefix = spelt(use, "ghost ", "ghost-");
  const auto at = is_infix(use) ? statement.span().begin : statement.head().span().begin;
  diagnostic.help = fmt::format("write `{}{}` if only the proof needs this; else {}", prefix, word,
                                diagnostic.help);
  diagnostic.suggestions.push_back({at, at, prefix});
}

void advise_on_mismatch(Diagnostic& diagnostic, Term term, Type type, Type wanted, Mode mode) {
  std::string& help = diagnostic.help;
  if (type.is_integer() && wanted.is_sized_integer()) {
    help = help_for_narrowing(term, type, wanted);
    suggest_cast(diagnostic, term, wanted);
  } else if (type.is_integer() && wanted.kind() == TypeKind::Bool) {
    help = spelt(term, "compare it, as in `x != 0`", "compare it, as in `(!= x 0)`");
  } else if (type.kind() == TypeKind::Bool && wanted.is_integer()) {
    help = spelt(term, "convert it with `if b { 1 } else { 0 }`", "convert it with `(if b 1 0)`");
  } else if (type.is_sequence() && !type.element().is_integer() && is_argument_of_sorted(term)) {
    help =
        "`sorted` is for integers: `sort.sorted`, of `std.sort`, takes any elements with an order";
  } else if (type.is_sequence() && wanted.is_sequence() && type.element() != wanted.element()) {
    help = mode == Mode::Ghost ? "elements never narrow: convert each one, or declare wider ones"
                               : "elements never convert: declare the sequence with the same ones";
  } else if (type.kind() == TypeKind::Slice && wanted.kind() == TypeKind::Vec) {
    help = spelt(term, "copy the slice with `clone`, or declare a parameter as `&[T]`",
                 "copy the slice with `clone-of`, or declare a parameter as a slice");
  } else if (type.kind() == TypeKind::Seq && wanted.kind() == TypeKind::Vec) {
    help = "a seq never becomes a vector: declare a `seq` instead";
  } else if ((is_core_data(wanted, "option") || is_core_data(wanted, "result")) &&
             (type == wanted.element() || (type.is_integer() && wanted.element().is_integer()))) {
    const std::string_view name = wanted.data().name == "option" ? "some" : "ok";
    help = fmt::format("wrap it in `{}`", name);
    if (is_written(term)) {
      diagnostic.suggestions.push_back(
          replacing(term, applied(name, {std::string(term.written())}, term)));
    }
  } else if (is_core_data(type, "option") || is_core_data(type, "result")) {
    help = "take the value out with `match` or `?`, or change the type that is declared";
  } else if (wanted.kind() == TypeKind::Parameter || type.kind() == TypeKind::Parameter) {
    help = "a type parameter stands for any type, so only a value of that parameter fits it";
  } else {
    help = "give a value of the expected type, or change the type that is declared";
  }
}

std::optional<std::string_view> advice_for_function(std::string_view name) {
  const std::string word = fmt::format(" {} ", name);
  for (const auto& [names, advice] : kForeignFunctions) {
    if (names.find(word) != std::string_view::npos) return advice;
  }
  return std::nullopt;
}

}  // namespace b17::checker
