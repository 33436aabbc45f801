// A proof can make a problem unsatisfiable only if its query's claim follows.
#include "grounding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "b17/fixture.hpp"
#include "b17/kit/roles/rechecker.hpp"

namespace b17::recheck {
namespace {

using smt::Expr;
using smt::Exprs;
using smt::Op;
using smt::Status;
using testing::refusal_of;

Solver& judge() { return testing::default_pipeline().get<Rechecker>().solver(std::nullopt); }

Status status_of(const smt::Query& query, const std::string& proof) {
  return judge().solve(ground_problem(query, parse_json(proof, "proof")), {}).status;
}

// A closed formula over truth values, whose quantifiers rebind three variables, and stand under
// equivalences, conditions and constructors.
class RandomClaim {
 public:
  explicit RandomClaim(std::uint32_t seed) : random_(seed) {
    box_ = formulas_.add_sort({.kind = smt::SortKind::Datatype});
    formulas_.define_constructors(box_, {{smt::kBool}});
    query.claim = quantified(4, {});
  }

  bool is_true() const { return value_of(query.claim, {}); }

  // Every lemma at every truth value, which leaves nothing of the claim's meaning out.
  json::object whole_proof() const {
    json::array instances;
    json::array witnesses;
    const std::vector<Exprs> free = smt::free_variables(formulas_);
    const auto add_all = [](json::array& lemmas, std::size_t id, std::size_t terms) {
      for (unsigned bits = 0; bits < 1U << terms; ++bits) {
        json::array lemma(1, json::value(id));
        for (unsigned at = 0; at < terms; ++at) lemma.emplace_back((bits >> at & 1U) != 0);
        lemmas.push_back(std::move(lemma));
      }
    };
    for (std::size_t id = 0; id < free.size(); ++id) {
      const smt::Node& node = formulas_.node(static_cast<Expr>(id));
      if (!is_one_of(node.op, Op::Forall, Op::Exists)) continue;
      add_all(instances, id, free[id].size() + node.first);
      add_all(witnesses, id, free[id].size());
    }
    return {{"instances", instances}, {"witnesses", witnesses}};
  }

  smt::Query query;

 private:
  Expr quantified(int depth, Exprs scope) {
    const Expr variable = formulas_.bound(smt::kBool, random_() % 3);
    scope.push_back(variable);
    const Expr body = formula(depth - 1, scope);
    return random_() % 2 == 0 ? formulas_.forall({variable}, body)
                              : formulas_.exists({variable}, body);
  }

  Expr formula(int depth, const Exprs& scope) {
    if (depth == 0) return scope[random_() % scope.size()];
    const auto choice = random_() % 9;
    if (choice >= 6) return quantified(depth, scope);
    const Expr first = formula(depth - 1, scope);
    if (choice == 0) return formulas_.negation(first);
    const Expr second = formula(depth - 1, scope);
    if (choice == 1) return formulas_.implies(first, second);
    if (choice == 2) return formulas_.conjunction({first, second});
    if (choice == 3) return formulas_.equal(first, second);
    if (choice == 4) return formulas_.ite(first, second, formula(depth - 1, scope));
    const Expr boxed = formulas_.construct(box_, 0, {first});
    return formulas_.equal(boxed, formulas_.construct(box_, 0, {second}));
  }

  bool value_of(Expr expr, std::map<Expr, bool> values) const {
    const auto operands = formulas_.operands(expr);
    const auto part = [&](std::size_t at) { return value_of(operands[at], values); };
    const auto body_at = [&](bool value) { return values[operands[0]] = value, part(1); };
    switch (formulas_.op(expr)) {
      case Op::Bound:
        return values.at(expr);
      case Op::Not:
        return !part(0);
      case Op::Implies:
        return !part(0) || part(1);
      case Op::And:
        return part(0) && part(1);
      case Op::Equal:
        return part(0) == part(1);
      case Op::Ite:
        return part(0) ? part(1) : part(2);
      case Op::Forall:
        return body_at(false) && body_at(true);
      case Op::Exists:
        return body_at(false) || body_at(true);
      default:
        return part(0);
    }
  }

  std::mt19937 random_;
  smt::Formulas& formulas_ = query.formulas;
  smt::SortId box_{};
};

TEST(Grounding, AllLemmasTogetherProveJustTheTrueClaims) {
  std::vector<smt::Query> problems;
  std::vector<bool> truths;
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    const RandomClaim claim(seed);
    problems.push_back(ground_problem(claim.query, claim.whole_proof()));
    truths.push_back(claim.is_true());
  }
  const std::vector<smt::Answer> answers = judge().solve_each(problems, {});
  for (std::size_t seed = 0; seed < problems.size(); ++seed) {
    EXPECT_EQ(answers[seed].status, truths[seed] ? Status::Proved : Status::Model) << seed;
  }
  EXPECT_GT(std::ranges::count(truths, true), 100);
  EXPECT_GT(std::ranges::count(truths, false), 100);
}

// It assumes `forall x. exists y. x < y`, and has a constant and two arrays.
class Unbounded : public ::testing::Test {
 protected:
  Unbounded() {
    query.assumptions = {outer};
    query.claim = formulas.truth(false);
  }

  std::string refusal(const std::string& proof) const {
    return refusal_of([&] { ground_problem(query, parse_json(proof, "proof")); });
  }
  std::string instance_at(const std::string& term) const {
    return fmt::format(R"({{"instances": [[{}, {}]]}})", index(outer), term);
  }
  static std::string id(Expr expr) { return std::to_string(index(expr)); }

  smt::Query query;
  smt::Formulas& formulas = query.formulas;
  Expr x = formulas.bound(smt::kInt, 0);
  Expr y = formulas.bound(smt::kInt, 1);
  Expr n = formulas.constant(smt::kInt, "n");
  Expr a = formulas.constant(formulas.array_sort(smt::kInt, smt::kInt), "a");
  Expr b = formulas.constant(formulas.sort_of(a), "b");
  Expr inner = formulas.exists({y}, formulas.less(x, y));
  Expr outer = formulas.forall({x}, inner, {{n}});
};

TEST_F(Unbounded, AWitnessDependsOnTheOuterVariables) {
  // One witness for all x would have to be above itself.
  const std::string above_n = fmt::format(R"(["witness", {}, 0, {}])", id(inner), id(n));
  EXPECT_EQ(status_of(query, fmt::format(R"({{"instances": [[{0}, {2}], [{0}, {3}]],
                                              "witnesses": [[{1}, {2}], [{1}, {3}]]}})",
                                         id(outer), id(inner), id(n), above_n)),
            Status::Model);
}

TEST_F(Unbounded, ADifferenceIsWhereItsOwnArraysDiffer) {
  const Expr agree =
      formulas.forall({x}, formulas.equal(formulas.select(a, x), formulas.select(b, x)));
  query.assumptions = {agree};
  query.claim = formulas.equal(a, b);
  const auto proof = [&](Expr left, Expr right) {
    return fmt::format(R"({{"instances": [[{}, ["difference", {}, {}]]]}})", id(agree), id(left),
                       id(right));
  };
  EXPECT_EQ(status_of(query, proof(a, b)), Status::Proved);
  EXPECT_EQ(status_of(query, proof(a, a)), Status::Model);
}

TEST_F(Unbounded, AnInstanceOfWhatIsNotAssumedProvesNothing) {
  const Expr absurd = formulas.forall({x}, formulas.less(x, n));
  const std::string proof = fmt::format(R"({{"instances": [[{}, {}]]}})", id(absurd), id(n));
  EXPECT_EQ(status_of(query, proof), Status::Model);
  query.assumptions.push_back(absurd);
  EXPECT_EQ(status_of(query, proof), Status::Proved);
}

TEST_F(Unbounded, TheRuleOfSignsExcludesNoValue) {
  query.assumptions.clear();
  for (const int left : {-2, 0, 3}) {
    for (const int right : {-2, 0, 3}) {
      const std::string proof = fmt::format(R"({{"products": [["{}", "{}"]]}})", left, right);
      EXPECT_EQ(status_of(query, proof), Status::Model) << proof;
    }
  }
}

TEST_F(Unbounded, ABadTermIsRefusedWithItsReason) {
  const auto nested = [](int depth, const std::string& around, std::string term) {
    for (; depth > 0; --depth) term = fmt::format(fmt::runtime(around), term);
    return term;
  };
  const std::string trigger = id(formulas.quantifier(outer).triggers[0]);
  const std::string big = '"' + std::string(1500, '9') + '"';
  const std::vector<std::pair<std::string, std::string>> terms{
      {id(x), "open term"},
      {R"(["ite", )" + id(inner) + R"(, "1", "2"])", "open term"},
      {"true", "ill-sorted"},
      {id(a), "ill-sorted"},
      {R"(["+", "1", false])", "ill-sorted"},
      {R"(["select", "1", "1"])", "ill-sorted"},
      {R"(["apply", 0, "1"])", "ill-sorted"},
      {R"(["witness", )" + id(inner) + ", 0]", "ill-sorted"},
      {R"(["mod", "1", "0"])", "ill-sorted"},
      {R"(["div", "1", )" + id(n) + "]", "no numeral"},
      {R"(["witness", )" + id(inner) + R"(, 1, "1"])", "does not have"},
      {R"(["apply", 3])", "does not have"},
      {R"(["any", 9, 0])", "does not have"},
      // The next node to be made would be the term itself.
      {std::to_string(formulas.size()), "does not have"},
      {trigger, "trigger"},
      {R"(["difference", "1", "2"])", "malformed"},
      {R"(["field", 0, 0, "1"])", "malformed"},
      {R"(["forall", "1", "2"])", "unknown operation"},
      {"-1", "malformed"},
      {"0.5", "malformed"},
      {"null", "malformed"},
      {"[]", "malformed"},
      {R"("one")", "malformed"},
      {'"' + std::string(3000, '9') + '"', "bad numeral"},
      {nested(2, R"(["*", {0}, {0}])", big), "too large"},
      {nested(5, R"(["*", {0}, {0}])", id(n)), "too large a product"},
      {nested(300, R"(["+", "1", {}])", id(n)), "too deep"},
  };
  for (const auto& [term, reason] : terms) {
    EXPECT_THAT(refusal(instance_at(term)), testing::HasSubstr(reason)) << shorten(term, 80);
  }
  EXPECT_EQ(refusal(instance_at(nested(100, R"(["+", "1", {}])", id(n)))), "(accepted)");
}

TEST_F(Unbounded, ABadEntryIsRefusedWithItsReason) {
  std::string many_facts = R"({"facts": [0)";
  for (int count = 0; count < 250'000; ++count) many_facts += ",0";
  const std::vector<std::pair<std::string, std::string>> entries{
      {"[]", "malformed"},
      {R"({"facts": 0})", "malformed"},
      {R"({"facts": [1]})", "does not have"},
      {R"({"instances": [[]]})", "malformed"},
      {R"({"instances": [[)" + id(n) + R"(, "1"]]})", "no quantifier"},
      {R"({"instances": [[)" + id(inner) + R"(, "1"]]})", "wrong number"},
      {R"({"witnesses": [[)" + id(inner) + R"(, "1", "2"]]})", "ill-sorted"},
      {R"({"products": [["1", "2", "3"]]})", "malformed"},
      {R"({"products": [["1", true]]})", "ill-sorted"},
      {many_facts + "]}", "too large"},
  };
  for (const auto& [entry, reason] : entries) {
    EXPECT_THAT(refusal(entry), testing::HasSubstr(reason)) << shorten(entry, 80);
  }
}

}  // namespace
}  // namespace b17::recheck
