// Copies one goal out of its set, numbering everything by first use.
#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "b17/goals.hpp"
#include "large_datatypes.hpp"

namespace b17 {
namespace {

using smt::Expr;
using smt::FunctionId;
using smt::index;
using smt::SortId;

class QueryCopier {
 public:
  QueryCopier(const GoalSet& goals, const QueryRequest& request)
      : goals_(goals),
        from_(goals.formulas),
        request_(request),
        sorts_(from_.sorts().size(), kAbsent),
        functions_(from_.functions().size(), kAbsent),
        exprs_(from_.size(), kAbsent),
        is_large_(smt::find_large_datatypes(from_)) {
    sorts_[index(smt::kBool)] = index(smt::kBool);
    sorts_[index(smt::kInt)] = index(smt::kInt);
    if (request.origins != nullptr) request.origins->clear();
  }

  smt::Query run() && {
    smt::Exprs facts = path_facts();
    facts.insert(facts.end(), request_.also_assume.begin(), request_.also_assume.end());
    for (Expr& fact : facts) fact = copy(fact);
    query_.claim = copy(request_.claim);
    for (const Expr watched : request_.watch) query_.watched.push_back(copy(watched));

    add_reached_axioms();
    query_.assumptions.insert(query_.assumptions.end(), facts.begin(), facts.end());
    return std::move(query_);
  }

  smt::Query run(const std::vector<SeriesClaim>& claims,
                 const std::function<bool(FactId)>& keep_fact) && {
    std::vector<FactId> stack;
    std::uint32_t height = 0;  // how many of those are kept
    for (const SeriesClaim& each : claims) {
      // A fact's ID is above those before it, so the two paths meet where the IDs do.
      std::vector<FactId> missing;
      for (FactId id = each.facts; id != (stack.empty() ? kNoFact : stack.back());) {
        if (!stack.empty() && stack.back() > id) {
          height -= keep_fact(stack.back()) ? 1 : 0;
          stack.pop_back();
        } else {
          missing.push_back(std::exchange(id, goals_.facts[index(id)].previous));
        }
      }
      smt::Step step{.kept = height, .budget = each.budget};
      for (const FactId id : std::views::reverse(missing)) {
        stack.push_back(id);
        if (keep_fact(id)) step.assumptions.push_back(copy(goals_.facts[index(id)].formula));
      }
      height += static_cast<std::uint32_t>(step.assumptions.size());
      step.claim = copy(each.claim);
      query_.series.push_back(std::move(step));
    }
    add_reached_axioms();
    query_.claim = query_.formulas.append({.op = smt::Op::False}, {});
    return std::move(query_);
  }

 private:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  smt::Exprs path_facts() const {
    smt::Exprs facts;
    for (FactId id = request_.facts; id != kNoFact; id = goals_.facts[index(id)].previous) {
      const Fact& fact = goals_.facts[index(id)];
      if (!request_.keep_fact || request_.keep_fact(fact)) facts.push_back(fact.formula);
    }
    std::ranges::reverse(facts);
    return facts;
  }

  // An axiom may mention new functions, which may bring in more axioms.
  void add_reached_axioms() {
    std::unordered_map<FunctionId, std::vector<const Axiom*>> waiting;
    const auto consider = [&](const Axiom& axiom) {
      const auto missing = std::ranges::find_if(
          axiom.needs, [&](FunctionId need) { return functions_[index(need)] == kAbsent; });
      if (missing != axiom.needs.end()) {
        waiting[*missing].push_back(&axiom);
      } else if (!request_.keep_axiom || request_.keep_axiom(axiom)) {
        query_.assumptions.push_back(copy(axiom.formula));
      }
    };
    std::size_t next = reached_.size();
    for (const Axiom& axiom : goals_.axioms) consider(axiom);
    for (; next < reached_.size(); ++next) {
      const auto woken = waiting.extract(reached_[next]);
      if (woken.empty()) continue;
      for (const Axiom* axiom : woken.mapped()) consider(*axiom);
    }
    for (const auto& [sort, datatype] : opaque_) {
      datatype.add_axioms(query_.formulas, query_.assumptions);
    }
    if (request_.origins != nullptr) request_.origins->resize(query_.formulas.size());
  }

  SortId copy(SortId id) {
    if (sorts_[index(id)] != kAbsent) return static_cast<SortId>(sorts_[index(id)]);
    const smt::Sort& sort = from_.sort(id);
    smt::Sort head{.kind = is_large_[index(id)] ? smt::SortKind::Opaque : sort.kind,
                   .arguments = copy_all(sort.arguments),
                   .width = sort.width};
    // Copying an array's arguments may have come round to the array again.
    if (sorts_[index(id)] != kAbsent) return static_cast<SortId>(sorts_[index(id)]);
    if (request_.labels) head.label = sort.label;
    const SortId copied = query_.formulas.add_sort(std::move(head));
    sorts_[index(id)] = static_cast<std::uint32_t>(copied);

    std::vector<std::vector<SortId>> constructors;
    constructors.reserve(sort.constructors.size());
    for (const auto& fields : sort.constructors) constructors.push_back(copy_all(fields));
    if (is_large_[index(id)]) {
      opaque_.try_emplace(copied, query_.formulas, copied, constructors);
    } else {
      query_.formulas.define_constructors(copied, std::move(constructors));
    }
    return copied;
  }

  std::vector<SortId> copy_all(std::vector<SortId> sorts) {
    for (SortId& sort : sorts) sort = copy(sort);
    return sorts;
  }

  std::uint32_t copy(FunctionId id) {
    if (functions_[index(id)] == kAbsent) {
      const smt::Function& function = from_.function(id);
      functions_[index(id)] = static_cast<std::uint32_t>(
          query_.formulas.add_function({.parameters = copy_all(function.parameters),
                                        .result = copy(function.result),
                                        .label = request_.labels ? function.label : ""}));
      reached_.push_back(id);
    }
    return functions_[index(id)];
  }

  Expr copy(Expr root) {
    if (exprs_[index(root)] == kAbsent) open_.emplace_back(root, 0);
    while (!open_.empty()) {
      auto& [expr, next] = open_.back();
      const auto operands = from_.operands(expr);
      while (next < operands.size() && exprs_[index(operands[next])] != kAbsent) ++next;
      if (next < operands.size()) {
        open_.emplace_back(operands[next], 0);
        continue;
      }
      exprs_[index(expr)] = static_cast<std::uint32_t>(copy_node(expr));
      if (request_.origins != nullptr) request_.origins->push_back(expr);
      open_.pop_back();
    }
    return static_cast<Expr>(exprs_[index(root)]);
  }

  Expr copy_node(Expr expr) {
    smt::Node node = from_.node(expr);
    if (node.op == smt::Op::Number) return query_.formulas.append_number(from_.number_of(expr));
    node.sort = copy(node.sort);
    if (node.op == smt::Op::Apply) node.first = copy(static_cast<FunctionId>(node.first));
    operands_.clear();
    for (const Expr operand : from_.operands(expr)) {
      operands_.push_back(static_cast<Expr>(exprs_[index(operand)]));
    }
    if (const smt::OpaqueDatatype* datatype = opaque_datatype_of(node)) {
      node.first = static_cast<std::uint32_t>(datatype->function_for(node));
      node.second = 0;
      node.op = smt::Op::Apply;
    }
    return query_.formulas.append(node, operands_);
  }

  // The one that the node being copied constructs, tests or reads, or null.
  const smt::OpaqueDatatype* opaque_datatype_of(const smt::Node& node) const {
    const bool reads = node.op == smt::Op::Test || node.op == smt::Op::Project;
    if (!reads && node.op != smt::Op::Construct) return nullptr;
    const auto found = opaque_.find(reads ? query_.formulas.sort_of(operands_.front()) : node.sort);
    return found == opaque_.end() ? nullptr : &found->second;
  }

  const GoalSet& goals_;
  const smt::Formulas& from_;
  const QueryRequest& request_;
  smt::Query query_;
  // Each sort's, function's and expression's number in the query.
  std::vector<std::uint32_t> sorts_;
  std::vector<std::uint32_t> functions_;
  std::vector<std::uint32_t> exprs_;
  std::vector<bool> is_large_;                    // by sort
  std::map<SortId, smt::OpaqueDatatype> opaque_;  // by the query's sort
  std::vector<FunctionId> reached_;
  std::vector<std::pair<Expr, std::size_t>> open_;  // being copied, each with its next operand
  smt::Exprs operands_;
};

}  // namespace

smt::Query make_query(const GoalSet& goals, const QueryRequest& request) {
  return QueryCopier(goals, request).run();
}

smt::Query make_series(const GoalSet& goals, const std::vector<SeriesClaim>& claims,
                       const std::function<bool(FactId)>& keep_fact) {
  const QueryRequest plain;
  return QueryCopier(goals, plain).run(claims, keep_fact);
}

smt::Query make_query(const GoalSet& goals, const Goal& goal) {
  return make_query(goals, QueryRequest{.claim = goal.claim, .facts = goal.facts});
}

}  // namespace b17
