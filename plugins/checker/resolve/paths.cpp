// `map.insert`, which the parser can't tell from a method or a field of a variable `map`.
#include <fmt/format.h>

#include <string>

#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

// What `a` or `a.b` spells, or else nothing.
std::string path_of(Term term) {
  if (term.kind() == Kind::Variable) return std::string(term.text());
  if (term.kind() != Kind::Field || term[1].kind() != Kind::Variable) return "";
  return fmt::format("{}.{}", term[1].text(), term[2].text());
}

// A variable hides a qualifier, except where only the module's item makes sense. So a parameter
// `text` leaves `text.split(text, ',')` in reach.
bool reaches_past_variable(const Resolution& state, Term term, const std::string& name) {
  const Declared* declared = state.names.find_value(name);
  if (declared == nullptr || declared->item == nullptr || !declared->item->is_public) return false;
  const Item& item = *declared->item;
  if (term.kind() == Kind::Field) {
    return (item.is_constant || item.kind == Kind::Data) && !state.symbols.is_field(term[2].text());
  }
  const std::size_t count = item.kind == Kind::Data
                                ? item.data.constructors[declared->constructor].fields.size()
                                : item.parameters.size();
  const Term own =
      state.symbols.is_last_resort(term[2].text()) ? Term() : state.symbols.value(term[2].text());
  const bool own_fits =
      own && own.kind() != Kind::Constructor && view::Signature(own).parameters.size() == count + 1;
  return count > 0 ? term.children(3).size() == count && !own_fits
                   : term.size() == 3 && !own_fits && !is_built_in_function(term[2].text());
}

}  // namespace

std::optional<Node> qualified_name(Resolution& state, Term term) {
  const std::string qualifier = path_of(term[1]);
  if (qualifier.empty()) return std::nullopt;
  const std::string_view first = place_root(term[1]).text();
  const std::string name = fmt::format("{}.{}", qualifier, term[2].text());
  const bool is_imported = state.names.is_imported(qualifier);
  const bool is_item = (state.symbols.is_constant(first) || state.symbols.is_constructor(first)) &&
                       !(is_imported && state.symbols.is_last_resort(first));
  if (state.symbols.variable(first) != nullptr || is_item) {
    if (!is_imported || !reaches_past_variable(state, term, name)) return std::nullopt;
  } else if (const std::string meant = state.names.without_type(name); !meant.empty()) {
    slip(state, term[1], "a name is qualified by its module, and not by its type",
         fmt::format("write `{}`", meant), replacing(term[1], std::string(first)));
    return atom(Kind::Name, meant, term[2]);
  } else if (!is_imported) {
    const bool is_constructor =
        state.symbols.is_type(first) && state.symbols.is_constructor(term[2].text());
    if (is_constructor || state.symbols.is_own_type(first) ||
        !state.names.could_be_imported(qualifier))
      return std::nullopt;
    state.names.report_missing_use(term[1], qualifier);
  }
  return atom(Kind::Name, name, term[2]);
}

void require_use(Resolution& state, Term name) {
  const std::string_view qualifier = QualifiedName(name.text()).qualifier;
  // What a tool has written is not the author's to mend.
  if (qualifier.empty() || name.written() != name.text() || state.names.is_imported(qualifier))
    return;
  if (state.names.could_be_imported(qualifier)) state.names.report_missing_use(name, qualifier);
}

}  // namespace b17::checker::resolving
