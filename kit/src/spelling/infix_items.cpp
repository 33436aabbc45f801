// Items and the module's header as infix text.
#include <algorithm>
#include <utility>

#include "spelling/infix_writer.hpp"

namespace b17::infix {
namespace {

// Conditions share one clause word while they are this short together.
constexpr std::size_t kLongestSharedClause = 80;

bool has_mark(const Node& item, std::string_view word) {
  const Node marks = child_of(item, Kind::Marks);
  return marks && std::ranges::count(children_from(marks, 1), word, &Node::spelling) > 0;
}

// In a `fn`, every `ensures` is the spec's.
bool completes(const Node& spec, const Node& def) {
  return spec.kind() == Kind::Spec && def.kind() == Kind::Def &&
         spec.children()[1] == def.children()[1] && !child_of(def, Kind::Ensures);
}

}  // namespace

void Writer::header(const Node& module) {
  out_ += "module ";
  name(module.children()[1]);
  for (const Node& field : children_from(module.children()[2], 1)) {
    const Nodes& parts = field.children();
    if (parts[0].spelling() != "purpose" && parts[1].spelling() == R"("None.")") continue;
    enclosed(" ", {&field, 1}, "");
  }
  out_ += ';';
}

void Writer::items(NodeRun items, std::string_view separator) {
  for (std::size_t at = 0; at < items.size(); ++at) {
    const bool is_use = items[at].kind() == Kind::Use;
    // No blank line parts the uses.
    if (at > 0) out_ += is_use && items[at - 1].kind() == Kind::Use ? " " : separator;
    if (is_use) {
      use(items[at]);
      continue;
    }
    const bool has_def = at + 1 < items.size() && completes(items[at], items[at + 1]);
    item(items[at], has_def ? items[at + 1] : Node());
    if (has_def) ++at;
  }
}

void Writer::use(const Node& node) {
  out_ += "use ";
  list(node.children()[1].children(), ".", [this](const Node& part) { name(part); });
  enclosed(node.children().size() > 2 ? " as " : "", children_from(node, 2), ";");
}

void Writer::item(const Node& node, const Node& def) {
  const Nodes& parts = node.children();
  if (node.kind() != Kind::Def && !has_mark(node, "private")) out_ += "pub ";
  if (has_mark(node, "opaque")) out_ += "opaque ";
  if (has_mark(node, "extern")) out_ += "extern ";
  is_in_ghost_code_ = node.kind() == Kind::Lemma;
  switch (as_item(node.kind())) {
    case ItemKind::Data:
      return data(node);
    case ItemKind::Def:
      enclosed("def ", {&parts[1], 1}, "");
      break;
    case ItemKind::Spec:
      out_ += def ? "fn " : "spec ";
      signature(node, children_from(parts[2], 1));
      break;
    case ItemKind::Lemma:
      out_ += "lemma ";
      signature(node, children_from(parts[2], 1));
      break;
    case ItemKind::GhostFn:
      if (parts[0].spelling() == "const") {
        enclosed("const ", {&parts[1], 1}, ": ");
        type(parts[3]);
        return enclosed(" = ", children_from(parts.back(), 1), ";");
      }
      out_ += parts[0].spelling() == "pure-fn" ? "pure fn " : "ghost fn ";
      signature(node, parts[2].children());
      break;
  }
  clauses(parts);
  if (def) clauses(def.children());
  const Node body = child_of(def ? def : node, Kind::Body);
  if (body) return write(body);
  out_ += ';';
}

void Writer::data(const Node& node) {
  const Nodes& parts = node.children();
  enclosed("data ", {&parts[1], 1}, "");
  if (!parts[2].children().empty()) enclosed("<", parts[2].children(), ">");
  const NodeRun constructors = children_from(node, child_of(node, Kind::Marks) ? 4 : 3);
  if (constructors.empty()) return enclosed("", {}, ";");
  const bool is_record = constructors.size() == 1 && constructors[0].children().size() > 1 &&
                         constructors[0].children()[0] == parts[1];
  if (is_record) return enclosed("(", children_from(constructors[0], 1), ");");
  open_brace();
  enclosed(" ", constructors, " }");
}

void Writer::signature(const Node& node, NodeRun parameters) {
  name(node.children()[1]);
  if (const Node generics = child_of(node, Kind::Generics)) write(generics);
  enclosed("(", parameters, ")");
  const Node returns = child_of(node, Kind::Returns);
  Nodes results;
  if (returns) results.assign(returns.children().begin() + 1, returns.children().end());
  if (node.kind() == Kind::GhostFn) {
    results = {build::binding(returns ? results.front().children()[0].spelling() : "result",
                              node.children()[3])};
  }
  if (results.empty()) return;
  const Nodes& first = results.front().children();
  if (results.size() == 1 && first[0].spelling() == "result")
    return enclosed(" -> ", {&first[1], 1}, "");
  enclosed(" -> (", results, ")");
}

void Writer::clauses(NodeRun parts) {
  Kind open = Kind::Word;  // the kind of the clause that is being written
  std::size_t start = 0;
  for (const Node& part : parts) {
    const Kind kind = part.kind();
    if (is_one_of(kind, Kind::Decreases, Kind::Panics, Kind::Cost, Kind::Effects) &&
        part.children().size() > 1) {
      out_ += ' ';
      piece(part);
    }
    if (!is_one_of(kind, Kind::Requires, Kind::Ensures, Kind::Invariant)) continue;
    for (const Node& condition : children_from(part, 1)) {
      const std::size_t before = out_.size();
      expression(condition);
      if (kind == open && out_.size() - start <= kLongestSharedClause) {
        out_.insert(before, ", ");
      } else {
        out_.insert(before, std::string(" ").append(keyword(kind)).append(" "));
        open = kind;
        start = before;
      }
    }
  }
}

}  // namespace b17::infix
