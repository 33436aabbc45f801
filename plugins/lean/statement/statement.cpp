#include "statement/statement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "b17/support/text.hpp"
#include "statement/datatype_facts.hpp"
#include "statement/parts.hpp"

namespace b17::lean {
namespace {

using smt::BitVectorOp;
using smt::Expr;
using smt::Op;
using smt::SortId;
using smt::SortKind;
using Texts = std::vector<std::string>;

// A part gets a name if it is shared and longer than this, which keeps the text linear in the size
// of the problem; or if it nests deeper than this, which keeps Lean's stack short.
constexpr std::size_t kLongestRepeated = 160;
constexpr std::size_t kDeepest = 24;
// Lean would run out of budget long before it had read more.
constexpr std::size_t kMostParts = 50'000;

std::string infix(std::string_view sign, const Texts& operands) {
  return fmt::format("({})", join(operands, fmt::format(" {} ", sign)));
}

std::string applied(const std::string& head, const Texts& operands) {
  return operands.empty() ? head : fmt::format("({} {})", head, join(operands, " "));
}

class Printer {
 public:
  Printer(const smt::Formulas& formulas, const smt::Exprs& roots)
      : formulas_(formulas), texts_(formulas.size()) {
    const smt::Exprs parts = parts_of(formulas, roots);
    if (parts.size() > kMostParts) throw Unstatable("it is too large");
    std::vector<std::size_t> uses(formulas.size());
    for (const Expr part : parts) {
      for (const Expr operand : formulas.operands(part)) ++uses[index(operand)];
    }
    std::vector<std::size_t> depths(formulas.size());
    for (const Expr part : parts) {
      std::size_t& depth = depths[index(part)];
      Texts operands;
      for (const Expr operand : formulas.operands(part)) {
        operands.push_back(text(operand));
        depth = std::max(depth, depths[index(operand)] + 1);
      }
      std::string& written = texts_[index(part)] = term(part, operands);
      if (depth > kDeepest || (uses[index(part)] > 1 && written.size() > kLongestRepeated)) {
        written = define(formulas.sort_of(part), written);
        depth = 0;
      }
    }
  }

  const std::string& text(Expr part) const { return texts_[index(part)]; }
  const Texts& texts() const { return texts_; }
  // One to a line, each after those that it mentions.
  const std::string& parameters() const { return parameters_; }

 private:
  void declare(const std::string& name, const std::string& type) {
    parameters_ += fmt::format("\n    ({} : {})", name, type);
  }

  std::string type(SortId id) {
    const smt::Sort& sort = formulas_.sort(id);
    switch (sort.kind) {
      case SortKind::Bool:
        return "Prop";
      case SortKind::Int:
        return "Int";
      case SortKind::BitVector:
        return fmt::format("(BitVec {})", sort.width);
      case SortKind::Array:
        return applied("Arr", {type(sort.arguments[0]), type(sort.arguments[1])});
      case SortKind::Opaque:
      case SortKind::Datatype:
        break;
    }
    const auto [entry, is_new] = types_.try_emplace(id, fmt::format("S{}", types_.size()));
    if (is_new) declare(entry->second, "Type");
    return entry->second;
  }

  std::string equation(SortId sort, const Texts& sides) const {
    return infix(formulas_.sort(sort).kind == SortKind::Bool ? "↔" : "=", sides);
  }

  std::string define(SortId sort, const std::string& value) {
    std::string name = fmt::format("e{}", defined_++);
    declare(name, type(sort));
    declare(name + "_def", equation(sort, {name, value}));
    return name;
  }

  // A function of the problem, or one that stands for a constructor, a field or a datatype's tag.
  std::string call(std::string_view stem, Expr part, const Texts& operands) {
    const smt::Node& node = formulas_.node(part);
    const bool is_tag = node.op == Op::Test;
    std::vector<SortId> signature;
    for (const Expr operand : formulas_.operands(part)) {
      signature.push_back(formulas_.sort_of(operand));
    }
    signature.push_back(is_tag ? smt::kInt : node.sort);
    const auto [entry, is_new] =
        functions_.try_emplace({node.op, is_tag ? 0 : node.first, node.second, signature},
                               fmt::format("{}{}", stem, functions_.size()));
    if (is_new) {
      Texts types;
      for (const SortId sort : signature) types.push_back(type(sort));
      declare(entry->second, join(types, " → "));
    }
    return applied(entry->second, operands);
  }

  // Lean's `/` and `%` on Int are Euclidean, as SMT-LIB's are, but it also defines them at 0.
  std::string division(std::string_view sign, Expr part, const Texts& operands) const {
    const Expr divisor = formulas_.operands(part)[1];
    if (formulas_.op(divisor) != Op::Number || formulas_.number_of(divisor).sign() <= 0) {
      throw Unstatable("it divides by something other than a positive number");
    }
    return infix(sign, operands);
  }

  std::string term(Expr part, const Texts& operands) {
    const smt::Node& node = formulas_.node(part);
    switch (node.op) {
      case Op::True:
        return "True";
      case Op::False:
        return "False";
      case Op::Number:  // without its type, Lean may take it for a natural number
        return fmt::format("({} : Int)", formulas_.number_of(part).str());
      case Op::Apply:
        return call("f", part, operands);
      case Op::Not:
        return applied("¬", operands);
      case Op::And:
        return infix("∧", operands);
      case Op::Or:
        return infix("∨", operands);
      case Op::Implies:
        return infix("→", operands);
      case Op::Ite:
        return fmt::format("(if {} then {} else {})", operands[0], operands[1], operands[2]);
      case Op::Equal:
        return equation(formulas_.sort_of(formulas_.operands(part)[0]), operands);
      case Op::Less:
        return infix("<", operands);
      case Op::LessEqual:
        return infix("≤", operands);
      case Op::Add:
        return infix("+", operands);
      case Op::Subtract:
        return infix("-", operands);
      case Op::Multiply:
        return infix("*", operands);
      case Op::Negate:
        return applied("-", operands);
      case Op::Div:
        return division("/", part, operands);
      case Op::Mod:
        return division("%", part, operands);
      case Op::Select:
        return applied("select", operands);
      case Op::Store:
        return applied("store", operands);
      case Op::Construct:
        return call("make", part, operands);
      case Op::Test:
        return fmt::format("({} = ({} : Int))", call("tag", part, operands), node.first);
      case Op::Project:
        return call("field", part, operands);
      case Op::BitVector:
        return bit_vector_term(part, operands);
      case Op::Bound:
      case Op::Trigger:
      case Op::Forall:
      case Op::Exists:
        break;
    }
    throw Unstatable("it has a quantifier");
  }

  // Lean's tactics know most about a shift by a literal when that is a natural number.
  std::string shift_amount(Expr shift) const {
    const Expr amount = formulas_.operands(shift)[1];
    const smt::Node& node = formulas_.node(amount);
    if (node.op != Op::BitVector || node.first != smt::index(BitVectorOp::Literal)) {
      return applied("BitVec.toNat", {text(amount)});
    }
    return fmt::format("({} : Nat)", formulas_.number_of(formulas_.operands(amount)[0]).str());
  }

  std::string bit_vector_term(Expr part, const Texts& operands) const {
    const smt::Node& node = formulas_.node(part);
    const std::uint32_t width = formulas_.width_of(part);
    switch (static_cast<BitVectorOp>(node.first)) {
      case BitVectorOp::Literal:
        return fmt::format("({}#{})", formulas_.number_of(formulas_.operands(part)[0]).str(),
                           width);
      case BitVectorOp::Not:
        return applied("~~~", operands);
      case BitVectorOp::Negate:
        return applied("-", operands);
      case BitVectorOp::And:
        return infix("&&&", operands);
      case BitVectorOp::Or:
        return infix("|||", operands);
      case BitVectorOp::Xor:
        return infix("^^^", operands);
      case BitVectorOp::Add:
        return infix("+", operands);
      case BitVectorOp::Subtract:
        return infix("-", operands);
      case BitVectorOp::Multiply:
        return infix("*", operands);
      case BitVectorOp::Divide:  // `/` gives 0 for a divisor of 0, and SMT-LIB all ones
        return applied("BitVec.smtUDiv", operands);
      case BitVectorOp::Remainder:
        return infix("%", operands);
      case BitVectorOp::ShiftLeft:
        return infix("<<<", {operands[0], shift_amount(part)});
      case BitVectorOp::ShiftRight:
        return infix(">>>", {operands[0], shift_amount(part)});
      case BitVectorOp::ShiftRightSigned:
        return applied("BitVec.sshiftRight", {operands[0], shift_amount(part)});
      case BitVectorOp::Less:
        return infix("<", operands);
      case BitVectorOp::LessSigned:
        return infix(
            "<", {applied("BitVec.toInt", {operands[0]}), applied("BitVec.toInt", {operands[1]})});
      case BitVectorOp::Concat:  // `setWidth` only spells the width, which is a sum, as a number
        return applied(fmt::format("BitVec.setWidth {}", width), {infix("++", operands)});
      case BitVectorOp::Extract:
        return applied(fmt::format("BitVec.extractLsb' {} {}", node.second, width), operands);
      case BitVectorOp::ZeroExtend:
        return applied(fmt::format("BitVec.setWidth {}", width), operands);
      case BitVectorOp::SignExtend:
        return applied(fmt::format("BitVec.signExtend {}", width), operands);
    }
    throw Unstatable("it has an unknown operation on bit-vectors");
  }

  const smt::Formulas& formulas_;
  Texts texts_;
  std::string parameters_;
  std::map<SortId, std::string> types_;
  std::map<std::tuple<Op, std::uint32_t, std::uint32_t, std::vector<SortId>>, std::string>
      functions_;
  std::size_t defined_ = 0;
};

}  // namespace

std::string_view definitions() {
  return R"(set_option autoImplicit false
open scoped Classical

def Arr (K V : Type) := K → V
def select {K V : Type} (a : Arr K V) (k : K) : V := a k
noncomputable def store {K V : Type} (a : Arr K V) (k : K) (v : V) : Arr K V :=
  fun j => if j = k then v else a j
)";
}

Statement state(const smt::Query& problem) {
  if (!problem.series.empty()) throw Unstatable("it is a series");
  smt::Formulas formulas = problem.formulas;
  smt::Exprs roots = problem.assumptions;
  roots.push_back(problem.claim);
  const smt::Exprs facts = datatype_facts(formulas, roots);
  roots.insert(roots.end(), facts.begin(), facts.end());

  const Printer printer(formulas, roots);
  std::string statement = printer.parameters();
  const auto assume = [&](std::string_view stem, const smt::Exprs& premises) {
    for (std::size_t i = 0; i < premises.size(); ++i) {
      statement += fmt::format("\n    ({}{} : {})", stem, i, printer.text(premises[i]));
    }
  };
  assume("h", problem.assumptions);
  assume("law", facts);
  return {fmt::format("{} :\n    {}", statement, printer.text(problem.claim)), printer.texts()};
}

}  // namespace b17::lean
