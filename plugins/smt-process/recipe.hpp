// How to run one executable: what a dialect knows about it, with the stage's options on top.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/options.hpp"
#include "b17/stages/proving.hpp"

namespace b17::smt_process {

// In arguments and commands, `{budget}` and `{seed}` stand for an attempt's.
struct Step {
  Rung rung;
  std::vector<std::string> arguments;
  std::string preamble;
};

struct Recipe {
  std::string program;  // a path
  std::vector<std::string> arguments;
  std::vector<std::string> version_arguments = {"--version"};
  std::string preamble;
  std::string logic = "ALL";  // empty for no (set-logic)
  std::string check = "(check-sat)";
  std::string units_command;  // empty if the solver reports no units
  std::string units_key;      // the word before the count in the response
  std::vector<Step> steps;
  std::string bit_vector_check;  // in place of `check`, unless it is empty
};

// `z3`, `cvc5` or `generic`.
Recipe dialect(std::string_view name);
Recipe read_recipe(const Options& options);

}  // namespace b17::smt_process
