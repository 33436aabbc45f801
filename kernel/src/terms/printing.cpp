// Terms as text, and the names of nodes.
#include <fmt/format.h>

#include "b17/escapes.hpp"
#include "b17/views.hpp"

namespace b17 {
namespace {

void append_term(std::string& out, Term term, const Replacer& replace) {
  if (replace) {
    if (const auto text = replace(term)) {
      out += *text;
      return;
    }
  }
  if (term.is_atom()) {
    const bool is_barred = needs_bars(term.kind(), term.text(), term.tree().subset());
    if (is_barred) out += '|';
    out += current_text(term);
    if (is_barred) out += '|';
    return;
  }
  out += '(';
  const char* separator = "";
  for (const Term child : term.children()) {
    out += separator;
    append_term(out, child, replace);
    separator = " ";
  }
  out += ')';
}

void append_path(std::string& out, Term term, Term item) {
  if (term == item) return;
  const Term parent = term.parent();
  append_path(out, parent, item);
  out += parent == item ? '/' : '.';
  out += fmt::format_int(term.index_in_parent()).c_str();
}

}  // namespace

std::string print(Term term, const Replacer& replace) {
  std::string out;
  append_term(out, term, replace);
  return out;
}

std::string canonical_text(Term module) {
  const view::Module parts(module);
  std::string out = fmt::format("(module {} {}", print(parts.name), print(parts.header));
  for (const Term item : module.children(parts.header.index_in_parent() + 1)) {
    out += '\n';
    append_term(out, item, {});
  }
  return out + ')';
}

std::string node_path(Term term) {
  const Term item = term.item();
  if (!item) return "module";
  std::string path = fmt::format("{} {}", item.head().text(), view::Item(item).name.text());
  append_path(path, term, item);
  return path;
}

std::string node_id(Term term) {
  return fmt::format("{}@{}:{}", node_path(term), term.position().line, term.position().column);
}

}  // namespace b17
