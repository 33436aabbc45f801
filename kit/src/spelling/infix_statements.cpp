// Statements as infix text.
#include <algorithm>
#include <utility>

#include "spelling/infix_writer.hpp"

namespace b17::infix {
namespace {

// Infix has no block that only groups, so its statements stand in its place.
void flatten_into(NodeRun nodes, Nodes& flat) {
  for (const Node& node : nodes) {
    if (node.kind() == Kind::Block) {
      flatten_into(children_from(node, 1), flat);
    } else {
      flat.push_back(node);
    }
  }
}

Nodes flattened(NodeRun nodes) {
  Nodes flat;
  flatten_into(nodes, flat);
  return flat;
}

bool has_compound_form(Kind kind) {
  using enum Kind;
  return is_one_of(kind, Add, Subtract, Multiply, Divide, Remainder, BitAnd, BitOr, BitXor,
                   ShiftLeft, ShiftRight, WrapAdd, WrapSubtract, WrapMultiply);
}

}  // namespace

void Writer::statements(NodeRun nodes) {
  list(flattened(nodes), " ", [this](const Node& node) { statement(node); });
}

void Writer::block(NodeRun statements) {
  const Nodes flat = flattened(statements);
  open_brace();
  if (!flat.empty()) {
    out_ += ' ';
    this->statements(flat);
    out_ += ' ';
  }
  out_ += '}';
}

void Writer::statement(const Node& node) {
  const Nodes& parts = node.children();
  const Kind kind = node.kind();
  if (!is_statement(kind)) return write(node);
  const auto worded = [&] {
    out_ += keyword(kind);
    if (parts.size() > 1) enclosed(" ", children_from(node, 1), "");
  };
  switch (as_statement(kind)) {
    using enum StatementKind;
    case Block:
      return statements(children_from(node, 1));
    case IfStmt:
    case GhostIf:
      if (kind == Kind::GhostIf) out_ += "ghost ";
      return branch(node);
    case While:
      return loop(node, 2);
    case For:
      return loop(node, 3);
    case ForEach:
      return loop(node, 4);
    case MatchStmt:
      enclosed("match ", {&parts[1], 1}, "");
      open_brace();
      out_ += ' ';
      list(children_from(node, 2), " ", [this](const Node& each) { arm(each); });
      out_ += " }";
      return;
    case AssertBy: {
      enclosed("assert ", {&parts[1], 1}, " by");
      const bool was_in_ghost_code = std::exchange(is_in_ghost_code_, true);
      block(children_from(node, 2));
      is_in_ghost_code_ = was_in_ghost_code;
      return;
    }
    case Let:
    case LetMut:
    case GhostLet:
    case GhostLetMut:
    case Unpack:
    case GhostUnpack:
      let(node, parts[1], parts[2], parts[3],
          is_one_of(kind, Kind::LetMut, Kind::GhostLetMut) || parts.size() > 4);
      break;
    case LetCall:
    case LetMutCall:
      let_of_call(node);
      break;
    case Call:
      call(node);
      break;
    case Do:
      expression(parts[1], Precedence::Postfix);
      break;
    case Set:
    case GhostSet:
      assignment(parts[1], parts[2], kind == Kind::GhostSet);
      break;
    case SetIdx:
      assignment(build::binary(Kind::Idx, parts[1], parts[2]), parts[3], false);
      break;
    case Push:
    case Swap:
    case Reserve:
      method(node, keyword(kind));
      break;
    case Panic:
    case Print:
      out_ += keyword(kind);
      enclosed("(", children_from(node, 1), ")");
      break;
    case Return:
    case Assert:
    case Break:
    case Continue:
    case Reveal:
      worded();
      break;
    case ForallStmt:
      forall_statement(node);
      break;
    case Obtain:
      out_ += "obtain ";
      quantified(node);
      break;
  }
  out_ += ';';
}

void Writer::let(const Node& node, const Node& bound, const Node& type, const Node& value,
                 bool is_mutable) {
  if (is_ghost(node.kind()) && !is_in_ghost_code_) out_ += "ghost ";
  out_ += is_mutable ? "var " : "let ";
  write(bound);
  if (type.kind() != Kind::InferredType) enclosed(": ", {&type, 1}, "");
  out_ += " = ";
  expression(value);
}

void Writer::let_of_call(const Node& node) {
  Nodes names;
  Nodes types;
  for (const Node& binding : node.children()[1].children()) {
    names.push_back(binding.children()[0]);
    types.push_back(binding.children()[1]);
  }
  const bool is_inferred = std::ranges::count(types, Kind::InferredType, &Node::kind) > 0;
  const bool is_single = names.size() == 1;
  Node type = is_single ? types.front() : build::form(Kind::TupleType, types);
  if (is_inferred) type = Node::atom(Kind::InferredType, "_");
  let(node, is_single ? names.front() : build::form(Kind::TuplePattern, names), type,
      node.children()[2], node.kind() == Kind::LetMutCall);
}

void Writer::assignment(const Node& place, const Node& value, bool is_ghost) {
  const Nodes& parts = value.children();
  const bool extends = parts.size() == 3 && parts[1] == place && is_repeatable(place);
  expression(place);
  if (extends && has_compound_form(value.kind())) {
    out_.append(" ").append(find_operator(value.kind())->symbol);
    return enclosed("= ", {&parts[2], 1}, "");
  }
  if (extends && is_ghost && value.kind() == Kind::Concat && parts[2].kind() == Kind::SeqLit &&
      parts[2].children().size() == 2) {
    return enclosed(".push(", children_from(parts[2], 1), ")");
  }
  enclosed(" = ", {&value, 1}, "");
}

void Writer::branch(const Node& node) {
  const bool was_in_ghost_code = is_in_ghost_code_;
  if (node.kind() == Kind::GhostIf) is_in_ghost_code_ = true;
  enclosed("if ", {&node.children()[1], 1}, "");
  block({&node.children()[2], 1});
  const Nodes otherwise = flattened(children_from(node, 3));
  if (otherwise.size() == 1 && otherwise.front().kind() == Kind::IfStmt) {
    out_ += " else ";
    branch(otherwise.front());
  } else if (!otherwise.empty()) {
    out_ += " else";
    block(otherwise);
  }
  is_in_ghost_code_ = was_in_ghost_code;
}

void Writer::loop(const Node& node, std::size_t first_clause) {
  const Nodes& parts = node.children();
  if (node.kind() == Kind::While) {
    out_ += "while ";
  } else {
    const std::size_t first =
        node.kind() == Kind::ForEach && parts[1].kind() == Kind::Wildcard ? 2 : 1;
    enclosed("for ", NodeRun(parts).subspan(first, first_clause - 1 - first), " in ");
  }
  write(parts[first_clause - 1]);
  const NodeRun rest = children_from(node, first_clause);
  const auto body = std::ranges::find_if(rest, [](const Node& part) {
    return !is_one_of(part.kind(), Kind::Invariant, Kind::Decreases);
  });
  clauses({rest.begin(), body});
  block({body, rest.end()});
}

void Writer::arm(const Node& node) {
  using enum Kind;
  enclosed("", {&node.children()[1], 1}, " =>");
  const Nodes body = flattened(children_from(node, 2));
  const bool is_simple = body.size() == 1 && (writes_place(body[0].kind()) ||
                                              is_one_of(body[0].kind(), Return, Call, Do, Panic,
                                                        Print, Assert, Break, Continue));
  if (!is_simple) return block(body);
  out_ += ' ';
  statement(body.front());
}

void Writer::forall_statement(const Node& node) {
  const Nodes& parts = node.children();
  Nodes guards;
  if (parts.size() > 3) collect_operands(parts[3], Kind::And, guards);
  out_ += "forall ";
  const NodeRun rest = binders(parts[1], guards);
  out_ += " :: ";
  if (!rest.empty()) {
    conjunction(rest, false);
    out_ += " ==> ";
  }
  call(parts[2]);
}

}  // namespace b17::infix
