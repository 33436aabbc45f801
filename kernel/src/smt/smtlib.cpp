// Queries as SMT-LIB. Symbols are named by index, so nothing from the program can collide.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "b17/query.hpp"

namespace b17::smt {
namespace {

std::string_view operator_symbol(Op op) {
  switch (op) {
    case Op::True:
      return "true";
    case Op::False:
      return "false";
    case Op::Not:
      return "not";
    case Op::And:
      return "and";
    case Op::Or:
      return "or";
    case Op::Implies:
      return "=>";
    case Op::Ite:
      return "ite";
    case Op::Equal:
      return "=";
    case Op::Less:
      return "<";
    case Op::LessEqual:
      return "<=";
    case Op::Add:
      return "+";
    case Op::Subtract:
    case Op::Negate:
      return "-";
    case Op::Multiply:
      return "*";
    case Op::Div:
      return "div";
    case Op::Mod:
      return "mod";
    case Op::Select:
      return "select";
    case Op::Store:
      return "store";
    case Op::Forall:
      return "forall";
    case Op::Exists:
      return "exists";
    default:
      return "";
  }
}

std::string bit_vector_head(const Formulas& formulas, Expr expr) {
  // In the order of BitVectorOp, from Not to Concat.
  constexpr std::array kSymbols{"bvnot",  "bvneg", "bvand",  "bvor",   "bvxor", "bvadd",
                                "bvsub",  "bvmul", "bvudiv", "bvurem", "bvshl", "bvlshr",
                                "bvashr", "bvult", "bvslt",  "concat"};
  const Node& node = formulas.node(expr);
  const Expr operand = formulas.operands(expr).front();
  const std::uint32_t width = formulas.width_of(expr);
  switch (static_cast<BitVectorOp>(node.first)) {
    case BitVectorOp::Literal:
      return fmt::format("(_ bv{} {})", formulas.number_of(operand).str(), width);
    case BitVectorOp::Extract:
      return fmt::format("(_ extract {} {})", node.second + width - 1, node.second);
    case BitVectorOp::ZeroExtend:
      return fmt::format("(_ zero_extend {})", width - formulas.width_of(operand));
    case BitVectorOp::SignExtend:
      return fmt::format("(_ sign_extend {})", width - formulas.width_of(operand));
    default:
      return kSymbols.at(node.first - index(BitVectorOp::Not));
  }
}

std::string label_comment(std::string label) {
  std::ranges::replace_if(label, [](char c) { return c < ' ' || c > '~'; }, '?');
  return label.empty() ? label : " ; " + label;
}

class SmtlibPrinter {
 public:
  explicit SmtlibPrinter(const Formulas& formulas) : formulas_(formulas), sizes_(formulas.size()) {
    for (std::size_t id = 0; id < sizes_.size(); ++id) {
      std::size_t size = 1;
      for (const Expr operand : formulas.operands(static_cast<Expr>(id)))
        size += sizes_[index(operand)];
      sizes_[id] = std::min(size, kLarge);
    }
  }

  std::string declarations(bool labels) const {
    std::string out;
    const auto end_line = [&](const std::string& label) {
      out += (labels ? label_comment(label) : "") + '\n';
    };
    for (const std::vector<SortId>& group : declaration_order(formulas_)) {
      const Sort& first = formulas_.sort(group.front());
      if (first.kind == SortKind::Opaque) {
        out += fmt::format("(declare-sort {} 0)", sort_name(group.front()));
        end_line(first.label);
      } else if (first.kind == SortKind::Datatype) {
        out += datatypes(group);
        end_line(first.label);
      }
    }
    for (std::size_t id = 0; id < formulas_.functions().size(); ++id) {
      const Function& function = formulas_.functions()[id];
      std::vector<std::string> parameters;
      parameters.reserve(function.parameters.size());
      for (const SortId sort : function.parameters) parameters.push_back(sort_name(sort));
      out += fmt::format("(declare-fun f{} ({}) {})", id, fmt::join(parameters, " "),
                         sort_name(function.result));
      end_line(function.label);
    }
    return out;
  }

  // An assertion or a quantifier's body. Its large shared parts are bound by `let`, which keeps
  // the text linear in the size of the formula.
  void scope(std::string& out, Expr root) const {
    Names names;
    const Exprs shared = shared_parts(root);
    for (const Expr part : shared) {
      out += fmt::format("(let ((e{} ", index(part));
      term(out, part, names);
      out += ")) ";
      names.insert(part);
    }
    term(out, root, names);
    out.append(shared.size(), ')');
  }

 private:
  using Names = std::unordered_set<Expr>;
  static constexpr std::size_t kLarge = 16;

  static bool binds(Op op) { return op == Op::Forall || op == Op::Exists; }

  bool is_leaf(Expr expr) const {
    const Node& node = formulas_.node(expr);
    return node.operand_count == 0 ||
           (node.op == Op::BitVector && node.first == index(BitVectorOp::Literal));
  }

  std::string sort_name(SortId id) const {
    const Sort& sort = formulas_.sort(id);
    if (sort.kind == SortKind::Bool) return "Bool";
    if (sort.kind == SortKind::Int) return "Int";
    if (sort.kind == SortKind::BitVector) return fmt::format("(_ BitVec {})", sort.width);
    if (sort.kind != SortKind::Array) return fmt::format("S{}", index(id));
    return fmt::format("(Array {} {})", sort_name(sort.arguments[0]), sort_name(sort.arguments[1]));
  }

  std::string datatypes(const std::vector<SortId>& group) const {
    std::vector<std::string> heads;
    std::vector<std::string> bodies;
    for (const SortId id : group) {
      heads.push_back(fmt::format("({} 0)", sort_name(id)));
      std::vector<std::string> constructors;
      for (const auto& fields : formulas_.sort(id).constructors) {
        const std::string suffix = fmt::format("{}_{}", index(id), constructors.size());
        std::string text = "(c" + suffix;
        for (std::size_t field = 0; field < fields.size(); ++field) {
          text += fmt::format(" (p{}_{} {})", suffix, field, sort_name(fields[field]));
        }
        constructors.push_back(text + ')');
      }
      bodies.push_back(fmt::format("({})", fmt::join(constructors, " ")));
    }
    return fmt::format("(declare-datatypes ({}) ({}))", fmt::join(heads, " "),
                       fmt::join(bodies, " "));
  }

  // Operands first, and not looking under quantifiers.
  Exprs shared_parts(Expr root) const {
    std::unordered_map<Expr, std::size_t> uses;
    Exprs shared;
    for (Exprs pending{root}; !pending.empty();) {
      const Expr expr = pending.back();
      pending.pop_back();
      if (sizes_[index(expr)] < kLarge) continue;
      const std::size_t count = ++uses[expr];
      if (count == 2) shared.push_back(expr);
      if (count > 1 || binds(formulas_.op(expr))) continue;
      const auto operands = formulas_.operands(expr);
      pending.insert(pending.end(), operands.begin(), operands.end());
    }
    std::ranges::sort(shared);
    return shared;
  }

  std::string head(Expr expr) const {
    const Node& node = formulas_.node(expr);
    const auto operand_sort = [&] { return index(formulas_.sort_of(formulas_.operands(expr)[0])); };
    switch (node.op) {
      case Op::Number: {
        const Integer& number = formulas_.number_of(expr);
        return number.sign() < 0 ? fmt::format("(- {})", (-number).str()) : number.str();
      }
      case Op::Bound:
        return fmt::format("x{}_{}", node.first, index(node.sort));
      case Op::Apply:
        return fmt::format("f{}", node.first);
      case Op::Construct:
        return fmt::format("c{}_{}", index(node.sort), node.first);
      case Op::Test:
        return fmt::format("(_ is c{}_{})", operand_sort(), node.first);
      case Op::Project:
        return fmt::format("p{}_{}_{}", operand_sort(), node.first, node.second);
      case Op::BitVector:
        return bit_vector_head(formulas_, expr);
      default:
        return std::string(operator_symbol(node.op));
    }
  }

  // A long sequence literal nests as deep as it is long, hence the explicit stack.
  void term(std::string& out, Expr root, const Names& names) const {
    std::vector<std::span<const Expr>> open;  // the operands still to print
    const auto begin = [&](Expr expr) {
      if (names.contains(expr)) {
        out += fmt::format("e{}", index(expr));
      } else if (binds(formulas_.op(expr))) {
        quantifier(out, expr);
      } else if (is_leaf(expr)) {
        out += head(expr);
      } else {
        out += '(' + head(expr);
        open.push_back(formulas_.operands(expr));
      }
    };
    begin(root);
    while (!open.empty()) {
      if (open.back().empty()) {
        out += ')';
        open.pop_back();
        continue;
      }
      const Expr next = open.back().front();
      open.back() = open.back().subspan(1);
      if (out.back() != '(') out += ' ';
      begin(next);
    }
  }

  void quantifier(std::string& out, Expr expr) const {
    const Quantifier parts = formulas_.quantifier(expr);
    std::vector<std::string> binders;
    for (const Expr variable : parts.variables) {
      binders.push_back(
          fmt::format("({} {})", head(variable), sort_name(formulas_.sort_of(variable))));
    }
    out += fmt::format("({} ({}) ", head(expr), fmt::join(binders, " "));
    if (!parts.triggers.empty()) out += "(! ";
    scope(out, parts.body);
    for (const Expr trigger : parts.triggers) {
      out += " :pattern ";
      term(out, trigger, {});
    }
    out += parts.triggers.empty() ? ")" : "))";
  }

  const Formulas& formulas_;
  std::vector<std::size_t> sizes_;  // as trees, counted up to kLarge
};

}  // namespace

std::string to_smtlib(const Query& query, bool labels) {
  const SmtlibPrinter printer(query.formulas);
  std::string out = printer.declarations(labels);
  for (const Expr assumption : query.assumptions) {
    out += "(assert ";
    printer.scope(out, assumption);
    out += ")\n";
  }
  out += "(assert (not ";
  printer.scope(out, query.claim);
  return out + "))\n";
}

std::string to_smtlib(const Query& query, Expr watched) {
  std::string out;
  SmtlibPrinter(query.formulas).scope(out, watched);
  return out;
}

}  // namespace b17::smt
