#include "proof.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/proof_files.hpp"

namespace b17::find_proofs {
namespace {

using smt::Expr;
using smt::Exprs;
using smt::Op;

constexpr std::size_t kMostTerms = 200'000;

class Assembly {
 public:
  Assembly(const Skolemisation& skolemised, Instantiation found, bool pad)
      : skolemised_(skolemised),
        original_(skolemised.original().formulas),
        found_(std::move(found)),
        formulas_(found_.formulas),
        pad_(pad) {
    for (const auto& [copy, terms] : found_.instances) {
      const std::optional<Expr> quantifier = skolemised.source_of(copy);
      if (quantifier) rows_[*quantifier].insert(filled(*quantifier, terms));
    }
  }

  Proof run() && {
    const smt::Query& query = skolemised_.original();
    Scope top;
    for (const Expr assumption : query.assumptions) {
      proof_.facts.emplace_back(proof_.facts.size());
      visit(assumption, Polarity::Assumed, top);
    }
    visit(query.claim, Polarity::Denied, top);
    return std::move(proof_);
  }

 private:
  struct Scope {
    Values values;
    std::set<std::pair<Expr, Polarity>> seen;
  };

  Exprs filled(Expr quantifier, const std::vector<std::optional<Expr>>& terms) {
    Exprs row;
    for (const Expr variable : original_.quantifier(quantifier).variables) {
      const smt::SortId sort = original_.sort_of(variable);
      const std::optional<Expr> given =
          row.size() < terms.size() ? terms[row.size()] : std::nullopt;
      if (!given && !arbitrary_.contains(sort)) arbitrary_[sort] = formulas_.constant(sort, "");
      row.push_back(given ? *given : arbitrary_[sort]);
    }
    return row;
  }

  void visit(Expr expr, Polarity polarity, Scope& scope) {
    if (!skolemised_.has_quantifier(expr) || !scope.seen.emplace(expr, polarity).second) return;
    if (!is_one_of(original_.op(expr), Op::Forall, Op::Exists)) {
      const auto operands = original_.operands(expr);
      for (std::size_t at = 0; at < operands.size(); ++at) {
        visit(operands[at], polarity_of_operand(original_, expr, at, polarity), scope);
      }
    } else if (polarity == Polarity::Both) {
      visit(expr, Polarity::Assumed, scope);
      visit(expr, Polarity::Denied, scope);
    } else {
      visit_quantifier(expr, polarity, scope.values);
    }
  }

  void visit_quantifier(Expr expr, Polarity polarity, const Values& values) {
    const Exprs outer = skolemised_.free_values(expr, values);
    if (!opened_.emplace(expr, polarity, outer).second) return;
    const smt::Quantifier parts = original_.quantifier(expr);
    const auto enter = [&](const Exprs& row) {
      Scope inner{values};
      for (std::size_t at = 0; at < row.size(); ++at) inner.values[parts.variables[at]] = row[at];
      visit(parts.body, polarity, inner);
    };
    if (!is_universal(original_.op(expr), polarity)) {
      proof_.witnesses.push_back(written({index(expr)}, outer));
      Exprs row;
      for (std::uint32_t at = 0; at < parts.variables.size(); ++at) {
        row.push_back(formulas_.apply(skolemised_.function({expr, at}), outer));
      }
      return enter(row);
    }
    if (pad_ && rows_[expr].empty()) rows_[expr].insert(filled(expr, {}));
    for (const Exprs& row : rows_[expr]) {
      proof_.instances.push_back(written(written({index(expr)}, outer), row));
      enter(row);
    }
  }

  json::array written(json::array head, std::span<const Expr> terms) {
    for (const Expr term : terms) head.push_back(written(term));
    return head;
  }

  json::value written(Expr term) {
    if (++terms_written_ > kMostTerms) throw UsageError("the proof is too large");
    if (index(term) < original_.size()) return index(term);
    const smt::Node& node = formulas_.node(term);
    const auto operands = formulas_.operands(term);
    const auto negated = [&](Expr operand) { return json::array{"*", "-1", written(operand)}; };
    switch (node.op) {
      case Op::True:
      case Op::False:
        return node.op == Op::True;
      case Op::Number:
        return json::string(formulas_.number_of(term).str());
      case Op::Apply:
        return written(head_of(static_cast<smt::FunctionId>(node.first)), operands);
      case Op::Construct:
        return written({"construct", index(node.sort), node.first}, operands);
      case Op::Test:
        return written({"is", node.first}, operands);
      case Op::Project:
        return written({"field", node.first, node.second}, operands);
      case Op::Implies:
        return json::array{"or", json::array{"not", written(operands[0])}, written(operands[1])};
      case Op::Negate:
        return negated(operands[0]);
      case Op::Subtract:
        return json::array{"+", written(operands[0]), negated(operands[1])};
      default:
        return written({operation_name(node.op)}, operands);
    }
  }

  static std::string_view operation_name(Op op) {
    static const std::map<Op, std::string_view> names{
        {Op::Not, "not"},    {Op::And, "and"}, {Op::Or, "or"},        {Op::Ite, "ite"},
        {Op::Equal, "="},    {Op::Less, "<"},  {Op::LessEqual, "<="}, {Op::Add, "+"},
        {Op::Multiply, "*"}, {Op::Div, "div"}, {Op::Mod, "mod"},      {Op::Select, "select"},
        {Op::Store, "store"}};
    const auto found = names.find(op);
    if (found == names.end()) throw UsageError("the proof has a term that a file can't hold");
    return found->second;
  }

  json::array head_of(smt::FunctionId function) {
    if (index(function) < original_.functions().size()) return {"apply", index(function)};
    if (const SkolemFunction* meaning = skolemised_.meaning_of(function)) {
      if (!meaning->variable) return {"holds", index(meaning->quantifier)};
      return {"witness", index(meaning->quantifier), *meaning->variable};
    }
    if (std::ranges::count(found_.differences, function) != 0) return {"difference"};
    const std::size_t number = unknowns_.try_emplace(function, unknowns_.size()).first->second;
    return {"any", index(formulas_.function(function).result), number};
  }

  const Skolemisation& skolemised_;
  const smt::Formulas& original_;
  Instantiation found_;
  smt::Formulas& formulas_;
  bool pad_;
  std::map<Expr, std::set<Exprs>> rows_;  // by quantifier, terms for its variables
  std::map<smt::SortId, Expr> arbitrary_;
  std::map<smt::FunctionId, std::size_t> unknowns_;
  std::set<std::tuple<Expr, Polarity, Exprs>> opened_;
  std::size_t terms_written_ = 0;
  Proof proof_;
};

}  // namespace

std::string_view name_of(Strategy strategy) {
  return std::ranges::find(kStrategyNames, strategy, &std::pair<std::string_view, Strategy>::second)
      ->first;
}

Proof Proof::restricted_to(const std::vector<std::uint32_t>& core) const {
  Proof kept{strategy};
  std::uint32_t position = 0;
  for (const auto part : {&Proof::facts, &Proof::instances, &Proof::witnesses}) {
    for (const json::value& each : this->*part) {
      if (std::ranges::binary_search(core, position++)) (kept.*part).push_back(each);
    }
  }
  return kept;
}

json::object Proof::to_json() const {
  json::object entry;
  if (strategy != Strategy::Plain) entry["strategy"] = name_of(strategy);
  entry["facts"] = facts;
  if (!instances.empty()) entry["instances"] = instances;
  if (!witnesses.empty()) entry["witnesses"] = witnesses;
  if (!products.empty()) entry["products"] = products;
  return entry;
}

Proof assemble_proof(const Skolemisation& skolemised, Instantiation found, bool pad) {
  return Assembly(skolemised, std::move(found), pad).run();
}

}  // namespace b17::find_proofs
