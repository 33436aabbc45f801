#include "formatting/idioms.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "b17/views.hpp"

namespace b17::parser {
namespace {

// An inferred type may share its parts, and be far longer in full than its program.
constexpr std::size_t kLongestWrittenType = 4'000;

bool is_plain_let(Kind kind) {
  return is_one_of(kind, Kind::Let, Kind::LetMut, Kind::GhostLet, Kind::GhostLetMut);
}

bool is_idle_block(Term term) {
  return term.kind() == Kind::Block && term.size() == 2 &&
         is_one_of(term.parent().kind(), Kind::IfStmt, Kind::GhostIf, Kind::Case);
}

bool applies_spec(const Module& module, Term term) {
  return term.kind() == Kind::Apply && module.meaning(term).item->kind == Kind::Spec;
}

// Whether an expression has its type by itself. `[]` and `none` take theirs from what is expected.
bool shows_its_type(const Module& module, Term value) {
  if (value.kind() == Kind::Integer) return module.type_of(value).kind() != TypeKind::Sized;
  if (is_one_of(value.kind(), Kind::VecNew, Kind::SeqLit, Kind::IsetLit, Kind::MapLit) &&
      value.size() == 1)
    return false;
  if (value.kind() == Kind::Apply) {
    const Item& callee = *module.meaning(value).item;
    if (callee.data.parameters.empty()) return true;
    if (value.size() == 1) return false;
  }
  return std::ranges::all_of(value.children(),
                             [&](Term part) { return shows_its_type(module, part); });
}

bool is_evident_type(const Module& module, Term type) {
  const Term holder = type.parent();
  if (holder.kind() == Kind::Binding) {
    return is_one_of(holder.parent().parent().kind(), Kind::LetCall, Kind::LetMutCall);
  }
  if (!is_plain_let(holder.kind())) return false;
  const view::Let let(holder);
  return module.type_of(let.value) == module.variable(let.name).type &&
         shows_its_type(module, let.value);
}

build::Node written_type_of(const Module& module, Term name) {
  const Type type = module.variable(name).type;
  const bool is_short = print(type, kLongestWrittenType + 1).size() < kLongestWrittenType / 2;
  return is_short ? build::type(type) : build::Node::atom(Kind::InferredType, "_");
}

// The names that a `let` gives to the results of a spec; none if it does anything else.
std::vector<Term> result_names(const Module& module, Term let) {
  if (!is_one_of(let.kind(), Kind::Let, Kind::LetMut, Kind::Unpack) ||
      !applies_spec(module, let[3]))
    return {};
  std::vector<Term> names{let[1]};
  if (let[1].kind() == Kind::TuplePattern)
    names.assign(let[1].operands().begin(), let[1].operands().end());
  const bool fits =
      names.size() == module.meaning(let[3]).item->results.size() &&
      std::cmp_equal(std::ranges::count(names, Kind::Name, &Term::kind), names.size());
  return fits ? names : std::vector<Term>();
}

}  // namespace

build::Node as_infix_author(const Module& module, const ItemSet& typed) {
  const build::Substitution lean = [&](Term term) -> build::Node {
    if (is_type(term.kind()) && is_evident_type(module, term) &&
        !typed.contains(module.find(view::Item(term.item()).name.text()))) {
      return build::Node::atom(Kind::InferredType, "_");
    }
    // Only the checker knows whether a name from another module is a function's, and takes `()`.
    // An empty List as its one argument is written so.
    if (term.kind() != Kind::Apply || term.size() > 1) return {};
    const Item& callee = *module.meaning(term).item;
    build::Nodes parts = {build::copy(term[0])};
    if (callee.kind != Kind::Data && !callee.is_constant) {
      parts.push_back(build::Node::list(Kind::List, {}));
    }
    return build::Node::list(Kind::Apply, std::move(parts));
  };
  return build::copy(module.tree().root(), lean);
}

build::Node in_frozen_forms(const Module& module) {
  build::Substitution frozen;
  frozen = [&](Term term) -> build::Node {
    if (is_idle_block(term)) return build::copy(term[1], frozen);
    if (term.kind() == Kind::InferredType) {
      const Term name = term.parent()[term.index_in_parent() - 1];
      const bool is_variable =
          name.kind() == Kind::Name && module.meaning(name).variable != nullptr;
      return is_variable ? written_type_of(module, name) : build::Node();
    }
    build::Nodes bindings;
    for (const Term name : result_names(module, term)) {
      bindings.push_back(build::binding(name.text(), written_type_of(module, name)));
    }
    if (bindings.empty()) return {};
    const bool is_mutable = term.kind() == Kind::LetMut || term.size() > 4;
    return build::binary(is_mutable ? Kind::LetMutCall : Kind::LetCall,
                         build::Node::list(Kind::List, std::move(bindings)),
                         build::form(Kind::Call, build::copy_each(term[3].children(), frozen)));
  };
  return build::copy(module.tree().root(), frozen);
}

build::Node without_idle_blocks(Term term) {
  return build::copy(term, [](Term part) {
    return is_idle_block(part) ? without_idle_blocks(part[1]) : build::Node();
  });
}

build::Node with_specs_apart(const Module& module, const build::Node& resolved) {
  const std::vector<const Item*> items = module.own_items();
  if (std::ranges::none_of(items, &Item::counts_steps)) return resolved;
  build::Nodes parts = resolved.children();
  for (const Item* item : items) {
    if (!item->def || item->is_one_piece || item->cost) continue;
    const std::size_t at = item->declaration.index_in_parent();
    if (item->def.index_in_parent() == at + 1) std::swap(parts[at], parts[at + 1]);
  }
  return build::Node::list(resolved.kind(), std::move(parts));
}

}  // namespace b17::parser
