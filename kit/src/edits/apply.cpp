// Edits become splices of the original text, which are then made together.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <tuple>
#include <utility>

#include "b17/kit/edits.hpp"
#include "b17/kit/scanner.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "edits/infix_outline.hpp"
#include "edits/outline.hpp"
#include "edits/pieces.hpp"

namespace b17::edits {
namespace {

using Operation = Edit::Operation;

// `KIND NAME/PATH@LINE:COL`, taken apart.
struct Address {
  std::string item;
  std::vector<std::size_t> path;
  bool has_position = false;
};

Address parse_address(std::string_view target) {
  const std::size_t position = target.find('@');
  const std::string_view node = trim(target.substr(0, position));
  const std::size_t slash = node.find('/');
  Address address{std::string(node.substr(0, slash)), {}, position != std::string_view::npos};
  if (slash == std::string_view::npos) return address;
  const char* const stop = node.data() + node.size();
  for (const char* at = node.data() + slash; at != stop;) {
    const auto [next, error] = std::from_chars(at + 1, stop, address.path.emplace_back());
    if (error != std::errc() || (next != stop && *next != '.') || address.path.size() > kMaxDepth) {
      throw EditRefused("a target is `KIND NAME` or `KIND NAME/PATH`, such as `def sum/2.1`");
    }
    at = next;
  }
  return address;
}

class Planner {
 public:
  explicit Planner(std::string_view text)
      : outline_(text),
        items_(outline_.items()),
        newline_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {}

  Splice plan(const Edit& edit) const {
    const Address address = parse_address(edit.target);
    if (!edit.piece.empty()) {
      Form node = find_top(address.item, edit.hash);
      for (const std::size_t step : address.path) node = child(node, step);
      return replace_piece(outline_.text(), outline_.begin(node), outline_.end(node), edit);
    }
    if (address.path.empty() && edit.operation == Operation::Add) return add_items(address, edit);
    if (address.item == "module" && address.path.empty() && address.has_position) {
      throw EditRefused("outside items, name the node by its path: `module/2` is the header");
    }
    const Form top = find_top(address.item, edit.hash);
    const std::string text = new_text(edit, outline_.count_forms(top) == 1);
    if (address.path.empty()) {
      if (edit.operation == Operation::Replace) return replace(top, text);
      if (top == outline_.whole()) throw EditRefused("the module itself can't be deleted");
      return remove(top);
    }

    Form parent = top;
    for (std::size_t step = 0; step + 1 < address.path.size(); ++step) {
      parent = child(parent, address.path[step]);
    }
    if (edit.operation == Operation::Add) return insert(parent, address.path.back(), text);
    const Form node = child(parent, address.path.back());
    return edit.operation == Operation::Replace ? replace(node, text) : remove(node);
  }

 private:
  std::vector<Form> items_named(std::string_view name) const {
    std::vector<Form> found;
    for (const Form item : items_) {
      if (outline_.item_name(item) == name) found.push_back(item);
    }
    return found;
  }

  Form find_top(std::string_view name, std::string_view hash) const {
    const std::vector<Form> found =
        name == "module" ? std::vector{outline_.whole()} : items_named(name);
    std::vector<std::string> texts;
    for (const Form form : found.empty() ? items_ : found) {
      texts.push_back(found.empty() ? outline_.item_name(form) : outline_.hash(form));
    }
    if (found.empty()) refuse_unknown_item(name, texts);
    return found[pick_by_hash(texts, name, hash)];
  }

  Form child(Form parent, std::size_t index) const {
    const std::vector<Form> children = outline_.children(parent);
    if (index >= children.size()) refuse_index(parent, index);
    return children[index];
  }

  [[noreturn]] void refuse_index(Form parent, std::size_t index) const {
    const std::uint32_t begin = outline_.begin(parent);
    throw EditRefused(
        fmt::format("`{}` has {}, counted from 0, so there is no place {}",
                    shorten(outline_.text().substr(begin, outline_.end(parent) - begin), 40),
                    count_of(outline_.children(parent).size(), "part"), index));
  }

  // Only an item whose parentheses are wrong already may get text that doesn't balance.
  std::string new_text(const Edit& edit, bool must_balance) const {
    if (edit.operation == Operation::Delete) return {};
    const std::string_view text = trim(edit.text);
    if (text.empty()) throw EditRefused("its text is empty; to remove a node, use `delete`");
    const Outline forms(text);
    if (must_balance && forms.count_forms(forms.whole()) == 0) {
      throw EditRefused(fmt::format("the parentheses of its text don't match: {} open, {} close",
                                    std::ranges::count(text, '('), std::ranges::count(text, ')')));
    }
    return with_line_ends_of(outline_.text(), text);
  }

  std::uint32_t blanks_before(Form form) const {
    const std::string_view before = outline_.text().substr(0, outline_.begin(form));
    return static_cast<std::uint32_t>(before.find_last_not_of(" \t\r\n") + 1);
  }

  // A new form gets a line of its own where its neighbour has one.
  std::string separator_like(Form neighbour) const {
    const std::uint32_t from = blanks_before(neighbour);
    const std::string_view blanks = outline_.text().substr(from, outline_.begin(neighbour) - from);
    const std::size_t line = blanks.rfind('\n');
    if (line == std::string_view::npos) return " ";
    return std::string(newline_).append(blanks.substr(line + 1));
  }

  Splice replace(Form node, std::string text) const {
    return {outline_.begin(node), outline_.end(node), std::move(text)};
  }

  Splice remove(Form node) const { return {blanks_before(node), outline_.end(node), {}}; }

  Splice insert_before(Form node, const std::string& text) const {
    return {blanks_before(node), blanks_before(node), separator_like(node) + text};
  }

  Splice insert_after(Form node, const std::string& text) const {
    return {outline_.end(node), outline_.end(node), separator_like(node) + text};
  }

  Splice insert(Form parent, std::size_t index, const std::string& text) const {
    const std::vector<Form> children = outline_.children(parent);
    if (!outline_.is_list(parent) || index > children.size()) refuse_index(parent, index);
    if (index == 0) return {outline_.begin(parent) + 1, outline_.begin(parent) + 1, text};
    return index < children.size() ? insert_before(children[index], text)
                                   : insert_after(children.back(), text);
  }

  // Before the item that the target names; at the end, for `module` or the new item's own name.
  Splice add_items(const Address& address, const Edit& edit) const {
    const std::string text = new_text(edit, true);
    const std::vector<ItemOutline> added = outline_items(text + ")");
    if (added.empty()) throw EditRefused("its text is no item; to add a node, give a PATH");
    for (const ItemOutline& item : added) {
      if (items_named(item.name).empty()) continue;
      throw EditRefused(fmt::format("`{}` is there already; use `replace`", item.name));
    }
    const std::string_view hash = edit.hash.empty() ? kAnyHash : edit.hash;
    if (address.item != added.front().name) {
      const Form top = find_top(address.item, hash);
      if (top != outline_.whole()) return insert_before(top, text);
    }
    if (!items_.empty()) return insert_after(items_.back(), text);
    return insert(outline_.whole(), outline_.children(outline_.whole()).size(), text);
  }

  Outline outline_;
  std::vector<Form> items_;
  std::string_view newline_;
};

struct Planned {
  Splice splice;
  std::size_t number = 0;  // of its edit, from 1
  bool is_exact = false;   // its text brings the separators that it needs
};

// Keeps a separator between forms, and none after the `(` that a deletion laid bare.
void append_spaced(std::string& text, std::string_view piece, bool after_deletion) {
  if (piece.empty()) return;
  if (after_deletion && text.ends_with('(')) {
    piece.remove_prefix(std::min(piece.find_first_not_of(" \t\r\n"), piece.size()));
  } else if (!text.empty() && !is_separator(text.back()) && text.back() != '(' &&
             !is_separator(piece.front()) && piece.front() != ')' && text != kByteOrderMark) {
    text += ' ';
  }
  text += piece;
}

std::string splice_all(std::string_view original, const std::vector<Planned>& plans) {
  std::string text;
  Planned previous;
  const auto append_gap = [&](std::string_view gap) {
    if (previous.is_exact) {
      text += gap;
    } else {
      append_spaced(text, gap, previous.splice.text.empty());
    }
  };
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::string_view>> made;
  for (const Planned& plan : plans) {
    const auto& [begin, end, piece] = plan.splice;
    // Two diagnostics may offer the same repair.
    if (!made.emplace(begin, end, piece).second) continue;
    const Splice& last = previous.splice;
    if (begin < last.end) {
      throw EditRefused(fmt::format("edits {} and {} overlap; send one of them, then check again",
                                    std::min(previous.number, plan.number),
                                    std::max(previous.number, plan.number)));
    }
    append_gap(original.substr(last.end, begin - last.end));
    if (plan.is_exact) {
      text += piece;
    } else {
      append_spaced(text, piece, false);
    }
    previous = plan;
  }
  append_gap(original.substr(previous.splice.end));
  return text;
}

}  // namespace
}  // namespace b17::edits

namespace b17 {

std::string apply_edits(const Source& source, const std::vector<Edit>& edits) {
  const bool is_infix = spelling_of(source) == Spelling::Infix;
  const std::vector<ItemOutline> items =
      is_infix ? edits::infix_items(source.text) : std::vector<ItemOutline>();
  const edits::Planner planner(is_infix ? std::string_view() : source.text);
  std::vector<edits::Planned> plans;
  for (const Edit& edit : edits) {
    const std::size_t number = plans.size() + 1;
    try {
      plans.push_back(
          {is_infix ? edits::plan_infix_edit(source.text, items, edit) : planner.plan(edit), number,
           is_infix || !edit.piece.empty()});
    } catch (const EditRefused& refusal) {
      throw EditRefused(
          fmt::format("edit {} (`{}`): {}", number, shorten(edit.target, 80), refusal.what()));
    }
  }
  std::ranges::sort(plans, {}, [](const edits::Planned& plan) {
    return std::tuple(plan.splice.begin, plan.splice.end, plan.number);
  });
  return edits::splice_all(source.text, plans);
}

}  // namespace b17
