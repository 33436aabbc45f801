// A quantifier-free problem as the statement of a Lean theorem. This is the trusted translation.
//
// The theorem holds for every meaning of the problem's sorts and functions, which are its
// parameters. Bool is `Prop`, Int is `Int`, a bit-vector is a `BitVec`, and an array is a function.
// All names are made here, by order of first use, so nothing that a user wrote reaches Lean, and
// problems that differ only in their numbering get one text.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "b17/query.hpp"

namespace b17::lean {

// The problem has no statement. The text says why.
class Unstatable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The definitions that statements use.
std::string_view definitions();

struct Statement {
  std::string text;                // all that stands between a theorem's name and its `:=`
  std::vector<std::string> terms;  // how it writes each expression of the problem, by index
};

Statement state(const smt::Query& problem);

}  // namespace b17::lean
