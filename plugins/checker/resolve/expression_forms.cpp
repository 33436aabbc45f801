// Expressions: bare names, and the forms that differ between ghost and runtime code.
#include <fmt/format.h>

#include <cctype>
#include <string>
#include <utility>

#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

bool is_free_name(const Resolution& state, Term term) {
  return term.kind() == Kind::Variable && state.symbols.variable(term.text()) == nullptr;
}

Node bare_name(Resolution& state, Term term) {
  if (!is_free_name(state, term)) return same(term);
  const std::string_view name = term.text();
  if (state.symbols.is_constant(name))
    return list(Kind::Apply, {atom(Kind::Name, name, term)}, term);
  if (const auto constructor = constructor_name(state, term)) {
    return list(Kind::Apply, {*constructor}, term);
  }
  if (name == "steps") return form(Kind::Steps, {}, term);
  if ((name == "True" || name == "False") && !state.symbols.value(name)) {
    const Kind truth = name == "True" ? Kind::True : Kind::False;
    slip(state, term, "a truth value is in lower case", "write `true` or `false`",
         replacing(term, std::string(keyword(truth))));
    return atom(truth, keyword(truth), term);
  }
  return same(term);
}

Node member(Resolution& state, Term term) {
  const view::Projection field(term);
  const std::string_view name = field.selector.text();
  if (is_free_name(state, field.subject) && IntegerFormat::parse(field.subject.text())) {
    const bool shouts = name == "MAX" || name == "MIN";
    const bool is_max = name == "max" || name == "MAX";
    if (shouts) {
      slip(state, field.selector, "a type's limits are in lower case",
           "write `u8.max` or `i64.min`", replacing(field.selector, is_max ? "max" : "min"));
    }
    if (shouts || is_max || name == "min") {
      const std::string_view sort = field.subject.text();
      return form(is_max ? Kind::MaxOf : Kind::MinOf,
                  {atom(sort == "i64" ? Kind::I64Type : Kind::NamedType, sort, field.subject)},
                  term);
    }
  }
  if (const auto qualified = qualified_name(state, term)) {
    const Term declaration = state.symbols.value(qualified->spelling());
    const bool is_function = declaration && !state.symbols.is_constant(qualified->spelling()) &&
                             declaration.kind() != Kind::Constructor;
    return is_function ? atom(Kind::Variable, qualified->spelling(), term)
                       : list(Kind::Apply, {*qualified}, term);
  }
  if (const auto meant = foreign_field(state, term)) return *meant;
  return form(Kind::Field, {expression(state, field.subject), same(field.selector)}, term);
}

Node comprehension(Resolution& state, Term term) {
  const Term written = term[1];
  const view::Range range(written);
  const bool counts =
      !range.is_closed && range.from.kind() == Kind::Integer && range.from.text() == "0";
  return form(counts ? Kind::SeqBuild : Kind::SeqOver,
              {expression(state, counts ? range.to : written), expression(state, term[2])}, term);
}

// The Fn of a comprehension.
Node element_function(Resolution& state, Term term) {
  const Symbols::Scope scope(state.symbols);
  const Node binder = list(Kind::List, {declare(state, term[1][0])}, term[1]);
  return form(Kind::Fn, {binder, expression(state, term[2])}, term);
}

Node let_in(Resolution& state, Term term) {
  const Node value = expression(state, term[2]);
  const Symbols::Scope scope(state.symbols);
  const Outline outline = state.symbols.outline(term[2]);
  const Node bound = term[1].kind() == Kind::Name ? declare(state, term[1], outline)
                                                  : pattern(state, term[1], outline);
  return form(Kind::Match, {value, form(Kind::Case, {bound, expression(state, term[3])}, term)},
              term);
}

// Dafny's `o.Some?`.
std::optional<Node> constructor_test(Resolution& state, Term term) {
  const Term field = term[1];
  if (field.kind() != Kind::Field || state.symbols.is_field(field[2].text())) return std::nullopt;
  std::string name(field[2].text());
  if (is_one_of(name, "Some", "None", "Ok", "Err") && !state.symbols.value(name)) {
    name.front() = static_cast<char>(std::tolower(name.front()));
  }
  if (!state.symbols.is_constructor(name)) return std::nullopt;
  const std::string ours = fmt::format("{} is {}", field[1].written(), name);
  slip(state, term, "`?` doesn't test for a constructor", fmt::format("write `{}`", ours),
       replacing(term, fmt::format("({})", ours)));
  return form(Kind::Is, {atom(Kind::Name, name, field[2]), expression(state, field[1])}, term);
}

// The form that ghost code has in place of a runtime one, if they differ.
std::optional<Node> ghost_form(Resolution& state, Term term) {
  const Kind kind = term.kind();
  if (kind == Kind::VecLit) return form(Kind::SeqLit, expressions(state, term.operands()), term);
  if (kind == Kind::Borrow) return expression(state, term[1]);
  if (kind == Kind::In) {
    const Nodes parts = expressions(state, term.operands());
    return form(Kind::Contains, {parts[1], parts[0]}, term);
  }
  if (kind != Kind::Slice) return std::nullopt;
  const view::Slice slice(term);
  if (static_cast<bool>(slice.from) == static_cast<bool>(slice.to)) return std::nullopt;
  return form(
      slice.to ? Kind::Take : Kind::Drop,
      {expression(state, slice.subject), expression(state, slice.to ? slice.to : slice.from)},
      term);
}

}  // namespace

Nodes expressions(Resolution& state, Terms terms) {
  Nodes nodes;
  nodes.reserve(terms.size());
  for (const Term term : terms) nodes.push_back(expression(state, term));
  return nodes;
}

Node expression(Resolution& state, Term term) {
  const Kind kind = term.kind();
  if (kind == Kind::Variable) return bare_name(state, term);
  if (is_type(kind)) return type(state, term);
  if (term.is_atom()) return same(term);
  if (is_one_of(kind, Kind::Apply, Kind::Method)) return application(state, term);
  if (is_one_of(kind, Kind::Forall, Kind::Exists, Kind::IsetOf)) return quantified(state, term);
  if (kind == Kind::Match) return cases(state, term);
  if (kind == Kind::Chain) return chain(state, term);
  if (kind == Kind::Field) return member(state, term);
  if (kind == Kind::SeqOver) return comprehension(state, term);
  if (kind == Kind::Fn) return element_function(state, term);
  if (kind == Kind::LetIn) return let_in(state, term);
  if (kind == Kind::Lend) return form(kind, {place(state, term[1])}, term);
  if (kind == Kind::Try) {
    if (const auto test = constructor_test(state, term)) return *test;
  }
  if (kind == Kind::Is) {
    const view::Is test(term);
    require_use(state, test.constructor);
    const Node name = constructor_name(state, test.constructor).value_or(same(test.constructor));
    return form(kind, {name, expression(state, test.subject)}, term);
  }
  if (state.is_ghost) {
    if (const auto ghost = ghost_form(state, term)) return *ghost;
  }
  if (kind == Kind::VecLit && term.size() == 1) return form(Kind::VecNew, {}, term);
  return list(kind, expressions(state, term.children()), term);
}

}  // namespace b17::checker::resolving
