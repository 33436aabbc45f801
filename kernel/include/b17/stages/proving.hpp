// The roles that lead from a checked module to answers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/goals.hpp"
#include "b17/stage.hpp"

namespace b17 {

// Ways to put the same goals to a solver. Each is sound by itself, and a goal that the plain one
// leaves open is tried under the others. A generator may treat them all alike.
enum class Strategy : std::uint8_t {
  Plain,       // few axioms, and recursive definitions that unfold without bound
  Shallow,     // more laws, products kept linear, and one unfolding
  Deep,        // the costly laws too, and two unfoldings
  Unbounded,   // Shallow's laws, with products and recursive definitions as in Plain
  BitVectors,  // Plain's goals, each put by GoalGenerator::bit_vector_query
  Algebraic,   // one unfolding, and sequences are never compared by their elements
};

struct GoalRequest {
  bool explain = false;  // also fill in what only a diagnostic needs. The goals stay the same
  Strategy strategy = Strategy::Plain;  // the goals' sites and order stay the same
  Guesses guesses;                      // Verifier::choose_guesses gives good ones
  // For choosing: every guessed invariant is used, and a fact that comes from one has that one's
  // goals as its basis.
  bool tries_all_guesses = false;
};

// A question about the encoding itself, with the answer that a sound solver gives.
struct AxiomProbe {
  std::string name;
  smt::Query query;  // its claim is `false`, and must not be proved
};

class GoalGenerator : public Stage {
 public:
  static constexpr std::string_view kRole = "goals";
  // Safe to call from several threads. An item with nothing to prove gives an empty set.
  virtual GoalSet generate(const Module& module, const Item& item, GoalRequest request) const = 0;
  // A few words on the encoding, for the report.
  virtual std::string encoding() const = 0;
  // All the built-in axioms, at each kind of element sort.
  virtual std::vector<AxiomProbe> axiom_probes() const = 0;
  // Evaluates each built-in axiom on small concrete values, and names those that are false.
  virtual std::vector<std::string> false_axioms(std::uint64_t seed) const = 0;
  // The request over bit-vectors and with no quantifier, or nothing if it has no bit operation. A
  // proof of it is a proof of the request, but a model is only a candidate.
  virtual std::optional<smt::Query> bit_vector_query(const GoalSet& /*goals*/,
                                                     const QueryRequest& /*request*/) const {
    return std::nullopt;
  }
};

// Settles easy goals by rule, before any solver is asked.
class Settler : public Stage {
 public:
  static constexpr std::string_view kRole = "settler";
  // For each goal, the name of the rule that proves it from its facts, or an empty name.
  virtual std::vector<std::string_view> settle(const GoalSet& goals) const = 0;
};

struct Rung {
  std::string name;
  std::uint64_t budget = 0;
  // What it gets under Effort::Quick. With 0, a first rung gets its budget and any other is left
  // out.
  std::uint64_t quick_budget = 0;
  // Of a first rung: what a query over bit-vectors gets. With 0, the solver is never sent one.
  std::uint64_t bit_vector_budget = 0;
};

class Solver : public Stage {
 public:
  static constexpr std::string_view kRole = "solver";
  // Its name and version, such as `Z3 5.1.0`.
  virtual std::string version() const = 0;
  // Changes whenever the solver's build does. Quick, since every cache key holds it.
  virtual std::string fingerprint() const = 0;
  // Of the solver's library or executable, for the report.
  virtual std::string sha256() const = 0;
  // Its configurations, cheapest first; at least one.
  virtual std::vector<Rung> rungs() const = 0;
  // A verifier calls this in a single-threaded process that it can kill, so it may hang or crash.
  // The answer depends on the query and the attempt alone, never on earlier calls.
  virtual smt::Answer solve(const smt::Query& query, const smt::Attempt& attempt) = 0;
  // Whether it answers Query::series, on its first rung, faster than the same claims one by one.
  virtual bool takes_series() const { return false; }
  // An answer for each of many small queries. A solver that is slow to start may take them in one
  // session, so whether it finds an answer can depend on the queries before.
  virtual std::vector<smt::Answer> solve_each(const std::vector<smt::Query>& queries,
                                              const smt::Attempt& attempt) {
    std::vector<smt::Answer> answers;
    answers.reserve(queries.size());
    for (const smt::Query& query : queries) answers.push_back(solve(query, attempt));
    return answers;
  }
};

}  // namespace b17
