#include "recipe.hpp"

namespace b17::smt_process {
namespace {

Recipe z3_dialect() {
  return {
      .arguments = {"-in", "-smt2"},
      .preamble = "(set-option :smt.random_seed {seed})\n(set-option :sat.random_seed {seed})\n",
      .logic = "",
      // The axiom keeps Z3 from its tactics for pure arithmetic, which take turns by the clock.
      // The limit comes last, since Z3 reports running out of it in an `assert` as an error.
      .check =
          "(declare-sort Inert 0)\n(declare-fun inert (Inert) Int)\n"
          "(assert (forall ((any Inert)) (! (>= (inert any) 0) :pattern ((inert any)))))\n"
          "(set-option :rlimit {budget})\n(check-sat)",
      .units_command = "(get-info :all-statistics)",
      .units_key = ":rlimit-count",
      .steps = {{.rung = {.name = "matching", .budget = 1'000'000, .bit_vector_budget = 30'000'000},
                 .preamble = "(set-option :auto_config false)\n(set-option :smt.mbqi false)\n"
                             "(set-option :smt.candidate_models true)"},
                {.rung = {"defaults", 10'000'000},
                 .preamble = "(set-option :smt.mbqi.max_iterations 40)"}},
      .bit_vector_check =
          "(set-option :rlimit {budget})\n(check-sat-using (then simplify propagate-values "
          "solve-eqs simplify propagate-values solve-eqs simplify bit-blast sat))",
  };
}

Recipe cvc5_dialect() {
  return {
      .arguments = {"--lang=smt2", "--no-incremental", "--rlimit-per={budget}", "--seed={seed}",
                    "--sat-random-seed={seed}", "--user-pat=strict", "--no-cbqi"},
      .units_command = "(get-info :all-statistics)",
      .units_key = "resource::resourceUnitsUsed",
      .steps = {{.rung = {.name = "matching", .budget = 200'000, .bit_vector_budget = 500'000}},
                {.rung = {"enumeration", 500'000}, .arguments = {"--enum-inst"}}},
  };
}

}  // namespace

Recipe dialect(std::string_view name) {
  if (name == "z3") return z3_dialect();
  if (name == "cvc5") return cvc5_dialect();
  return {.steps = {{.rung = {"defaults", 10'000'000}}}};
}

}  // namespace b17::smt_process
