// The two roles that find proofs to be checked again. Neither is trusted.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/roles/rechecker.hpp"
#include "b17/stages/verifier.hpp"

namespace b17 {

// The instances of quantifiers that a solver's proof of a query used.
struct Instantiation {
  struct Instance {
    smt::Expr quantifier{};
    // A ground term for each of its variables, or nothing where any would do. An instance of an
    // outer quantifier holds a copy of an inner one, and the copies are not told apart.
    std::vector<std::optional<smt::Expr>> terms;
  };

  smt::Status status = smt::Status::Error;
  // The query's, with more at the end. A new constant stands for a value that no term has.
  smt::Formulas formulas;
  std::vector<Instance> instances;
  // New functions, each of two arrays, that give a key at which those differ.
  std::vector<smt::FunctionId> differences;
};

struct UnsatCore {
  smt::Status status = smt::Status::Error;
  std::vector<std::uint32_t> assumptions;  // those that the claim follows from, by position
};

// A solver that shows its work. It is called as Solver::solve is, with that role's rungs.
class ProofSource : public Stage {
 public:
  static constexpr std::string_view kRole = "proofs";
  virtual std::vector<Rung> rungs() const = 0;
  // The query is skolemised: each quantifier is universal in effect, and has levels of its own.
  virtual Instantiation instances(const smt::Query& query, const smt::Attempt& attempt) = 0;
  // Of a query with no quantifier. With `shrink`, it tries to do without each member in turn.
  virtual UnsatCore core(const smt::Query& query, const smt::Attempt& attempt, bool shrink) = 0;
};

struct FindRequest {
  SolvingOptions solving;
  std::function<bool(const GoalSite&)> skip;  // the goals not worth a search; none, if empty
};

class ProofFinder : public Stage {
 public:
  static constexpr std::string_view kRole = "proof-finder";
  // The text of a proof file for the subjects' items and all that they reach outside std and the
  // core. A goal for which no proof is found is left out, and Rechecker::recheck tells which.
  virtual std::string find(const std::vector<ProofSubject>& subjects,
                           const FindRequest& request) = 0;
};

}  // namespace b17
