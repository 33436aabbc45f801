#include "b17/kit/repairs.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "b17/kit/infix_text.hpp"
#include "b17/support/text.hpp"
#include "edits/infix_outline.hpp"
#include "edits/infix_splices.hpp"
#include "spelling/infix_writer.hpp"
#include "terms/canonical.hpp"

namespace b17 {
namespace {

// The S-expression's order of an item's or a loop's parts.
constexpr auto kPartOrder =
    std::to_array<Kind>({Kind::Requires, Kind::Ensures, Kind::Panics, Kind::Cost, Kind::Effects,
                         Kind::Invariant, Kind::Decreases, Kind::Body});
constexpr auto kEffectOrder = std::to_array<std::string_view>({"alloc", "panic", "io", "diverge"});

bool is_infix_tree(const Tree& tree) { return tree.spelling() == Spelling::Infix; }

// Each gets a line of its own where the last child before them has one.
Splice insert_forms(Term list, std::size_t index, const build::Nodes& nodes) {
  const std::string_view text = list.tree().source()->text;
  const Term neighbour = list[std::min(index, list.size() - 1)];
  const std::string_view indent = edits::indentation_at(text, neighbour.span().begin);
  const bool has_line = edits::offset_in(text, indent) + indent.size() == neighbour.span().begin;
  Splice splice{list[index - 1].span().end, list[index - 1].span().end, {}};
  for (const build::Node& node : nodes) {
    splice.text += has_line ? std::string("\n").append(indent) : " ";
    splice.text += build::print_in(list.tree().subset(), node);
  }
  return splice;
}

Splice add_effects(Term effects, const build::Node& more) {
  build::Nodes words;
  for (const std::string_view word : kEffectOrder) {
    if (std::ranges::count(effects.operands(), word, &Term::text) +
            std::ranges::count(more.children(), word, &build::Node::spelling) >
        0) {
      words.push_back(build::Node::atom(Kind::Word, std::string(word)));
    }
  }
  return build::splice_for(effects, build::form(Kind::Effects, std::move(words)));
}

}  // namespace

Splice add_clause(Term owner, const build::Node& clause) {
  if (is_infix_tree(owner.tree()))
    return edits::add_infix_clause(owner, edits::infix_text_at(owner, clause));
  const Kind kind = clause.kind();
  const build::Nodes operands(clause.children().begin() + 1, clause.children().end());
  const Term present = owner.find(kind);
  if (present && kind == Kind::Effects) return add_effects(present, clause);
  const bool has_one_each =
      kind == Kind::Invariant || (kind == Kind::Requires && owner.kind() == Kind::GhostFn);
  if (present && !has_one_each && is_one_of(kind, Kind::Requires, Kind::Ensures)) {
    return insert_forms(present, present.size(), operands);
  }
  const auto comes_later = [&](Term part) {
    const auto* rank = std::ranges::find(kPartOrder, part.kind());
    const bool names_result = part.kind() == Kind::Returns && owner.kind() == Kind::GhostFn;
    return is_statement(part.kind()) || (names_result && kind == Kind::Requires) ||
           (rank != kPartOrder.end() && rank > std::ranges::find(kPartOrder, kind));
  };
  std::size_t index = 1;
  while (index < owner.size() && !comes_later(owner[index])) ++index;
  build::Nodes clauses;
  for (const build::Node& operand : operands) clauses.push_back(build::unary(kind, operand));
  return insert_forms(owner, index, has_one_each ? clauses : build::Nodes{clause});
}

Splice add_before(Term statement, const build::Nodes& statements) {
  const Term holder = statement.parent();
  if (is_infix_tree(statement.tree()))
    return edits::add_infix_statements(holder, statement.index_in_parent(), statements);
  if (!is_one_of(holder.kind(), Kind::IfStmt, Kind::GhostIf, Kind::Case)) {
    return insert_forms(holder, statement.index_in_parent(), statements);
  }
  if (statement.kind() == Kind::Block) return insert_forms(statement, 1, statements);
  return build::splice_for(statement,
                           build::inserted(build::block({build::copy(statement)}), 1, statements));
}

Splice add_last(Term holder, const build::Nodes& statements) {
  if (is_infix_tree(holder.tree()))
    return edits::add_infix_statements(holder, holder.size(), statements);
  return insert_forms(holder, holder.size(), statements);
}

Splice add_items(const Tree& tree, const build::Nodes& items) {
  if (!is_infix_tree(tree)) return insert_forms(tree.root(), tree.root().size(), items);
  infix::Writer writer;
  writer.items(items, "\n\n");
  const auto end = static_cast<std::uint32_t>(tree.source()->text.find_last_not_of(" \t\r\n") + 1);
  return {end, end, "\n\n" + lay_out_infix(std::move(writer).text(), InfixPart::Items)};
}

}  // namespace b17
