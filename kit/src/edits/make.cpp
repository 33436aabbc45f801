// Edits from nodes and from splices.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "b17/kit/edits.hpp"
#include "b17/support/text.hpp"
#include "edits/infix_outline.hpp"
#include "edits/infix_splices.hpp"
#include "edits/outline.hpp"
#include "spelling/infix_tokens.hpp"

namespace b17 {
namespace {

using edits::Form;
using edits::Outline;

std::string child_target(const std::string& parent, std::size_t index) {
  return fmt::format("{}{}{}", parent, parent.find('/') == std::string::npos ? '/' : '.', index);
}

std::string target_of(Term node) {
  if (node.item()) return node_path(node);
  if (node == node.tree().root()) return "module";
  return child_target(target_of(node.parent()), node.index_in_parent());
}

std::string hash_around(Term node) {
  return edit_hash((node.item() ? node.item() : node.tree().root()).text());
}

struct NamedForm {
  Form form;
  std::string target;
  std::size_t index = 0;  // in its parent
};

bool covers(const Outline& outline, Form form, const Splice& splice) {
  return outline.begin(form) <= splice.begin && splice.end <= outline.end(form);
}

// The forms that hold the splice, outermost first.
std::vector<NamedForm> forms_around(const Outline& outline, NamedForm top, const Splice& splice) {
  std::vector<NamedForm> chain{std::move(top)};
  while (chain.size() <= kMaxDepth) {
    const std::vector<Form> children = outline.children(chain.back().form);
    const auto inner =
        std::ranges::find_if(children, [&](Form child) { return covers(outline, child, splice); });
    if (inner == children.end()) break;
    const auto index = static_cast<std::size_t>(inner - children.begin());
    chain.push_back({*inner, child_target(chain.back().target, index), index});
  }
  return chain;
}

std::string spliced_form(const Outline& outline, Form form, const Splice& splice) {
  const std::string_view text = outline.text();
  const std::uint32_t begin = std::min(outline.begin(form), splice.begin);
  const std::uint32_t end = std::max(outline.end(form), splice.end);
  return fmt::format("{}{}{}", text.substr(begin, splice.begin - begin), splice.text,
                     text.substr(splice.end, end - splice.end));
}

// A `)` that comes or goes after the last item might as well do so at that item's end.
Splice moved_into_last_item(const Outline& outline, Form item, const Splice& splice) {
  const std::uint32_t end = outline.end(item);
  if (splice.end <= end) return splice;
  const std::string_view text = outline.text();
  const std::string_view removed = trim(text.substr(splice.begin, splice.end - splice.begin));
  const std::string_view added = trim(splice.text);
  const auto only_closes = [](std::string_view piece) {
    return piece.find_first_not_of(')') == std::string_view::npos;
  };
  if (!only_closes(removed) || !only_closes(added)) return splice;
  if (!text.substr(0, end).ends_with(removed)) return splice;
  return {static_cast<std::uint32_t>(end - removed.size()), end, std::string(added)};
}

std::size_t forms_in(std::string_view text) {
  const Outline outline(text);
  return outline.count_forms(outline.whole());
}

// A splice that drops the innermost form, or puts whole forms after it, need not repeat its parent.
std::optional<Edit> sibling_edit(const Outline& outline, const std::vector<NamedForm>& chain,
                                 const Splice& splice) {
  if (chain.size() < 2) return std::nullopt;
  const NamedForm& node = chain.back();
  const NamedForm& parent = chain[chain.size() - 2];
  if (outline.count_forms(parent.form) != 1) return std::nullopt;
  const std::string hash = outline.hash(chain.front().form);
  if (trim(spliced_form(outline, node.form, splice)).empty()) {
    return Edit{Edit::Operation::Delete, node.target, hash, {}};
  }
  const bool follows = splice.begin == outline.end(node.form) && splice.text.starts_with(' ');
  if (!follows || forms_in(splice.text) == 0) return std::nullopt;
  return Edit{Edit::Operation::Add, child_target(parent.target, node.index + 1), hash,
              std::string(trim(splice.text))};
}

bool is_in_infix(Term term) { return term.tree().spelling() == Spelling::Infix; }

// Whether an expression needs no parentheses as an operand.
bool binds_tightly(std::string_view text) {
  std::ptrdiff_t depth = 0;
  return std::ranges::all_of(infix::scan(text), [&](std::string_view token) {
    if (infix::is_opener(token)) ++depth;
    if (infix::is_closer(token)) return --depth >= 0;
    return depth > 0 || token == "." ||
           (infix::is_word_character(token.front()) && !infix::is_keyword(token));
  });
}

// An edit of the written item that a resolved one came from, or else of the whole file.
Edit infix_item_edit(Edit::Operation operation, Term item, std::string text) {
  const std::string_view source = item.tree().source()->text;
  for (ItemOutline& written :
       is_item(item.kind()) ? edits::infix_items(source) : std::vector<ItemOutline>()) {
    const std::uint32_t name = item[1].span().begin;
    if (name < written.begin || name >= written.end) continue;
    return {operation,
            operation == Edit::Operation::Add ? std::move(written.name) : node_path(item),
            std::move(written.hash), std::move(text)};
  }
  return {operation, "module", edits::infix_hash(source), std::move(text)};
}

Splice infix_addition(Term parent, std::size_t index, std::string text) {
  using enum Kind;
  const Kind kind = parent.kind();
  if (is_one_of(kind, Requires, Ensures, Effects)) {
    return edits::add_infix_clause(parent.parent(), fmt::format("{} {}", keyword(kind), text));
  }
  const bool is_clause =
      is_item(kind) || text.starts_with("invariant ") || text.starts_with("decreases ");
  if (is_clause) return edits::add_infix_clause(parent, text);
  const build::Nodes added{edits::verbatim(std::move(text))};
  if (is_loop(kind) || is_one_of(kind, Body, Block, AssertBy))
    return edits::add_infix_statements(parent, index, added);
  return edits::replace_in_infix(parent, build::inserted(build::copy(parent), index, added));
}

}  // namespace

Edit add_edit(Term parent, std::size_t index, std::string text) {
  if (is_in_infix(parent) && parent.kind() == Kind::Module) {
    return infix_item_edit(Edit::Operation::Add, index < parent.size() ? parent[index] : parent,
                           std::move(text));
  }
  if (is_in_infix(parent))
    return edit_for_splice(*parent.tree().source(), infix_addition(parent, index, std::move(text)));
  return {Edit::Operation::Add, child_target(target_of(parent), index), hash_around(parent),
          std::move(text)};
}

Edit replace_edit(Term node, std::string text) {
  if (is_in_infix(node) && (is_item(node.kind()) || !node.parent())) {
    return infix_item_edit(Edit::Operation::Replace, node, std::move(text));
  }
  if (is_in_infix(node)) {
    const bool is_operand = is_expression(node.kind()) && is_expression(node.parent().kind());
    if (is_operand && !binds_tightly(text)) text = fmt::format("({})", text);
    return edit_for_splice(*node.tree().source(),
                           edits::replace_in_infix(node, edits::verbatim(std::move(text))));
  }
  return {Edit::Operation::Replace, target_of(node), hash_around(node), std::move(text)};
}

Edit delete_edit(Term node) {
  if (is_in_infix(node) && (is_item(node.kind()) || !node.parent()))
    return infix_item_edit(Edit::Operation::Delete, node, {});
  if (is_in_infix(node))
    return edit_for_splice(*node.tree().source(), edits::remove_in_infix(node));
  return {Edit::Operation::Delete, target_of(node), hash_around(node), {}};
}

Edit edit_for_splice(const Source& source, const Splice& splice) {
  if (spelling_of(source) == Spelling::Infix) return edits::piece_edit(source.text, splice);
  const Outline outline(source.text);
  const std::vector<Form> items = outline.items();
  const Splice change =
      items.empty() ? splice : moved_into_last_item(outline, items.back(), splice);
  const auto item =
      std::ranges::find_if(items, [&](Form form) { return covers(outline, form, change); });
  const NamedForm top = item == items.end() ? NamedForm{outline.whole(), "module"}
                                            : NamedForm{*item, outline.item_name(*item)};

  const std::vector<NamedForm> chain = forms_around(outline, top, change);
  if (auto edit = sibling_edit(outline, chain, change)) return std::move(*edit);

  // The smallest form that stays one form; for a change of parentheses, the smallest of all.
  const auto whole = std::find_if(chain.rbegin(), chain.rend(), [&](const NamedForm& around) {
    return outline.count_forms(around.form) == 1 &&
           forms_in(spliced_form(outline, around.form, change)) == 1;
  });
  const NamedForm& chosen = whole == chain.rend() ? chain.back() : *whole;
  return {Edit::Operation::Replace, chosen.target, outline.hash(top.form),
          std::string(trim(spliced_form(outline, chosen.form, change)))};
}

}  // namespace b17
