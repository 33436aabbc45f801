#include "solver.hpp"

#include <cvc5/cvc5.h>
#include <dlfcn.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>
#include <span>
#include <string_view>

#include "b17/errors.hpp"
#include "b17/kit/bit_vector_digits.hpp"
#include "b17/kit/nonlinear.hpp"
#include "b17/kit/shuffle.hpp"
#include "b17/support/digest.hpp"
#include "child.hpp"
#include "translation.hpp"

namespace b17::smt_cvc5 {
namespace {

std::string library_path() {
  std::ostream& (*const exported)(std::ostream&, const cvc5::Term&) = &cvc5::operator<<;
  Dl_info found{};
  if (dladdr(reinterpret_cast<void*>(exported), &found) == 0) {
    throw Fault("can't tell which file cvc5 was loaded from");
  }
  return found.dli_fname;
}

constexpr std::string_view kSessionLogic = "QF_AUFDTLIA";

bool is_ground(const smt::Formulas& formulas) {
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    if (!formulas.node(static_cast<smt::Expr>(id)).ground) return false;
  }
  return true;
}

// Naming the theories that a query uses spares setting up the others.
std::string logic_of(const smt::Formulas& formulas) {
  if (formulas.has_bit_vectors()) return "QF_BV";
  if (!is_ground(formulas)) return "AUFDTNIA";
  return std::string(smt::is_nonlinear(formulas) ? "QF_AUFDTNIA" : kSessionLogic);
}

std::uint64_t units_of(const cvc5::Solver& solver) {
  return solver.getStatistics().get("resource::resourceUnitsUsed").getInt();
}

smt::Status classify(const cvc5::Result& result, bool budget_is_spent) {
  if (result.isUnsat()) return smt::Status::Proved;
  if (result.isSat()) return smt::Status::Model;
  if (result.getUnknownExplanation() == cvc5::UnknownExplanation::MEMOUT) {
    return smt::Status::Stopped;
  }
  return budget_is_spent ? smt::Status::OutOfBudget : smt::Status::GaveUp;
}

std::optional<Integer> integer_of(const cvc5::Term& value) {
  if (value.isBooleanValue()) return Integer(value.getBooleanValue() ? 1 : 0);
  if (value.isIntegerValue()) return Integer::parse(value.getIntegerValue());
  if (value.isBitVectorValue()) return smt::signed_value(value.getBitVectorValue(), 1);
  return std::nullopt;
}

std::vector<std::optional<Integer>> values_of(const cvc5::Solver& solver, Translation& terms,
                                              const smt::Exprs& watched) {
  std::vector<std::optional<Integer>> values;
  try {
    for (const smt::Expr term : watched) values.push_back(integer_of(solver.getValue(terms[term])));
  } catch (const cvc5::CVC5ApiException&) {
    return {};  // it could build no candidate
  }
  return values;
}

void set_limits(cvc5::Solver& solver, std::uint64_t budget, std::uint32_t seed) {
  solver.setOption("seed", std::to_string(seed));
  solver.setOption("sat-random-seed", std::to_string(seed));
  solver.setOption("verbosity", "-1");  // its warnings are about its own insides
  solver.setOption("rlimit-per", std::to_string(budget));
}

void assert_denial(cvc5::Solver& solver, Translation& terms, const smt::Query& query,
                   std::uint32_t seed) {
  // cvc5 decides by the formula's shape and hardly consults its seed, but order does steer it.
  for (const smt::Expr assumption : smt::shuffled(query.assumptions, seed)) {
    solver.assertFormula(terms[assumption]);
  }
  solver.assertFormula(terms[query.claim].notTerm());
}

// A step for each query that is decided. It stops at any other, which may leave cvc5 unsound.
smt::Answer session(cvc5::Solver& solver, std::span<const smt::Query> queries, std::uint64_t budget,
                    std::uint32_t seed) {
  set_limits(solver, budget, seed);
  solver.setOption("incremental", "true");
  solver.setLogic(std::string(kSessionLogic));
  smt::Answer answer;
  try {
    for (const smt::Query& query : queries) {
      if (!query.watched.empty() || logic_of(query.formulas) != kSessionLogic) break;
      solver.push();
      Translation terms(solver, query.formulas);
      assert_denial(solver, terms, query, seed);
      const cvc5::Result result = solver.checkSat();
      if (!result.isUnsat() && !result.isSat()) break;
      answer.series.push_back({classify(result, false)});
      solver.pop();
    }
  } catch (const cvc5::CVC5ApiException& error) {
    answer.detail = error.what();
  }
  return answer;
}

smt::Answer search(cvc5::Solver& solver, const smt::Query& query, std::uint64_t budget,
                   std::uint32_t seed) {
  set_limits(solver, budget, seed);
  solver.setOption("incremental", "false");
  solver.setOption("produce-models", query.watched.empty() ? "false" : "true");
  solver.setLogic(logic_of(query.formulas));
  Translation terms(solver, query.formulas);
  assert_denial(solver, terms, query, seed);

  const cvc5::Result result = solver.checkSat();
  smt::Answer answer{.units = units_of(solver)};
  answer.status = classify(result, answer.units >= budget);
  if (answer.status == smt::Status::Stopped) answer.detail = "cvc5 ran out of memory";
  if (answer.status == smt::Status::Model || answer.status == smt::Status::GaveUp) {
    answer.values = values_of(solver, terms, query.watched);
  }
  return answer;
}

}  // namespace

std::string Cvc5Solver::version() const { return "cvc5 " + library_version(); }

std::string Cvc5Solver::fingerprint() const { return file_fingerprint(library_path()); }

std::string Cvc5Solver::sha256() const { return sha256_of_file(library_path()); }

std::vector<Rung> Cvc5Solver::rungs() const {
  std::vector<Rung> rungs;
  rungs.reserve(settings_.size());
  for (const Configuration& each : settings_) rungs.push_back(each.rung);
  return rungs;
}

smt::Answer Cvc5Solver::solve(const smt::Query& query, const smt::Attempt& attempt) {
  const Configuration& chosen = settings_.at(attempt.rung);
  return in_child([&](cvc5::Solver& solver) {
    const Parameters& parameters =
        is_ground(query.formulas) ? chosen.ground_parameters : chosen.parameters;
    for (const auto& [name, value] : parameters) solver.setOption(name, value);
    return search(solver, query, attempt.budget != 0 ? attempt.budget : chosen.rung.budget,
                  attempt.seed);
  });
}

// Where a session stops, that query is asked alone and the next session takes the rest.
std::vector<smt::Answer> Cvc5Solver::solve_each(const std::vector<smt::Query>& queries,
                                                const smt::Attempt& attempt) {
  const Configuration& chosen = settings_.at(attempt.rung);
  std::vector<smt::Answer> answers;
  while (answers.size() < queries.size()) {
    const smt::Answer some = in_child([&](cvc5::Solver& solver) {
      for (const auto& [name, value] : chosen.ground_parameters) solver.setOption(name, value);
      return session(solver, std::span(queries).subspan(answers.size()),
                     attempt.budget != 0 ? attempt.budget : chosen.rung.budget, attempt.seed);
    });
    for (const smt::StepAnswer& step : some.series) answers.push_back({.status = step.status});
    if (answers.size() < queries.size()) answers.push_back(solve(queries[answers.size()], attempt));
  }
  return answers;
}

}  // namespace b17::smt_cvc5
