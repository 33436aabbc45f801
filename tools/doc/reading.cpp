#include "reading.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "b17/module.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "b17/views.hpp"
#include "comments.hpp"

namespace b17::doc {
namespace {

// A longer value is a table, which nobody reads.
constexpr std::size_t kLongestConstant = 200;

bool is_public(Term item) {
  return !is_one_of(item.kind(), Kind::Def, Kind::Use) && !view::is_marked(item, "private");
}

// The names that only the module itself may write, by the places where they can stand.
class Secrets {
 public:
  explicit Secrets(Terms items) {
    for (const Term item : items) {
      const bool is_private = view::is_marked(item, "private");
      const bool is_opaque = view::is_marked(item, "opaque");
      if (is_private) add(view::Item(item).name, item.head().text() == "const");
      if (item.kind() != Kind::Data || !(is_private || is_opaque)) continue;
      for (const Term each : view::Data(item).constructors) {
        const view::Constructor constructor(each);
        add(constructor.name, constructor.fields.empty());
        if (is_private) continue;
        for (const Term field : constructor.fields)
          fields_.insert(view::Binding(field).name.text());
      }
    }
  }

  bool are_told_by(Term body) const {
    bool told = false;
    walk(body, [&](Term term) {
      if (term.kind() == Kind::Variable) told = told || values_.contains(term.text());
      if (term.kind() != Kind::Name) return;
      told = told || (term.parent().kind() == Kind::Field ? fields_ : names_).contains(term.text());
    });
    return told;
  }

 private:
  void add(Term name, bool stands_alone) {
    names_.insert(name.text());
    if (stands_alone) values_.insert(name.text());
  }

  std::set<std::string_view> names_;
  std::set<std::string_view> values_;  // those that are written like a variable
  std::set<std::string_view> fields_;
};

// The bytes [first, second) of a source.
using Stretch = std::pair<std::uint32_t, std::uint32_t>;

// In source order. The definition of a function that is one expression is no secret: it is what
// the contracts that apply it mean.
std::vector<Stretch> hidden_parts(Term item, const Secrets& secrets) {
  const bool is_infix = item.tree().spelling() == Spelling::Infix;
  const bool is_constant = item.head().text() == "const";
  std::vector<Stretch> hidden;
  for (const Term part : item.operands()) {
    const bool is_definition = part.kind() == Kind::Body && item.kind() == Kind::GhostFn;
    const bool is_told = is_definition && !secrets.are_told_by(part) &&
                         (!is_constant || part.written().size() <= kLongestConstant);
    const bool is_inside = part.kind() == Kind::Constructor && view::is_marked(item, "opaque");
    if (is_infix && is_inside) {
      const std::uint32_t head = view::Data(item).parameters.empty() ? 1 : 2;
      return {{item[head].span().end, item.span().end}};
    }
    if (is_infix && is_constant && is_definition && !is_told) {
      return {{view::Signature(item).result.span().end, item.span().end}};
    }
    if (is_inside || (is_one_of(part.kind(), Kind::Body, Kind::Decreases) && !is_told)) {
      hidden.emplace_back(part.span().begin, part.span().end);
    }
  }
  return hidden;
}

// Later lines lose as much indentation as the first one had.
std::string dedented(std::string_view text, std::size_t indent) {
  std::string out;
  std::size_t to_drop = 0;
  for (const char byte : text) {
    if (byte == ' ' && to_drop > 0) {
      --to_drop;
    } else if (byte != '\r') {
      to_drop = byte == '\n' ? indent : 0;
      out += byte;
    }
  }
  return out;
}

std::string contract_of(Term item, const Secrets& secrets) {
  const std::string_view source = item.tree().source()->text;
  std::uint32_t from = item.span().begin;
  std::string text;
  for (const auto& [begin, end] : hidden_parts(item, secrets)) {
    text += source.substr(from, begin - from);
    text.resize(text.find_last_not_of(" \t\r\n") + 1);
    from = end;
  }
  text += source.substr(from, item.span().end - from);
  const std::string_view whole = text;
  return dedented(trim(whole.substr(whole.starts_with("pub") ? 3 : 0)), item.position().column - 1);
}

// From the line after the part before it, since a comment beside that part is not about this one.
Comments comments_before(Term part) {
  const std::string_view source = part.tree().source()->text;
  const std::size_t line = source.find('\n', part.parent()[part.index_in_parent() - 1].span().end);
  if (line >= part.span().begin) return {};
  return comments_in(source.substr(line + 1, part.span().begin - line - 1));
}

std::string stated(Term field) {
  std::string text = string_value(view::Unary(field).operand);
  return text == "None." ? "" : text;
}

}  // namespace

ModuleDoc describe_module(const Tree& tree) {
  const view::Module module(tree.root());
  const view::Header header(module.header);
  const std::string_view opening =
      std::string_view(tree.source()->text).substr(0, tree.root().span().begin);
  const Comments above = comments_in(without_byte_order_mark(opening));
  ModuleDoc described{.name = module_path(tree),
                      .spelling = tree.spelling(),
                      .purpose = stated(header.purpose),
                      .invariants = stated(header.invariants),
                      .failures = stated(header.failures),
                      .comment = std::string(trim(above.apart + "\n\n" + above.adjacent))};
  const Secrets secrets(module.items);
  std::string section;
  for (const Term part : tree.root().children(module.header.index_in_parent() + 1)) {
    Comments comments = comments_before(part);
    // A heading still holds after a private item, but a longer note is about that item.
    const bool is_note = comments.apart.find('\n') != std::string::npos;
    if (!comments.apart.empty()) section = std::move(comments.apart);
    if (part.kind() == Kind::Use) {
      described.uses.emplace_back(part.written());
    } else if (is_public(part)) {
      described.items.push_back({.name = std::string(view::Item(part).name.text()),
                                 .comment = std::move(comments.adjacent),
                                 .contract = contract_of(part, secrets),
                                 .section = std::exchange(section, {}),
                                 .is_extern = view::is_marked(part, "extern")});
    } else if (is_note) {
      section.clear();
    }
  }
  return described;
}

}  // namespace b17::doc
