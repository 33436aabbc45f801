// A Dafny task's frozen contract, and the program that a reply makes of it.
#pragma once

#include <string>
#include <string_view>

#include "score.hpp"

namespace b17::gym::dafny {

inline constexpr std::string_view kBanned = "banned";
inline constexpr std::string_view kAxiom = "axiom";

struct Contract {
  std::string text;  // the functions, then the first method without its body
  std::string method;
};

// Of a solved program, or of a contract's own text.
Contract contract_of(std::string_view program);

// The contract's own text, then the reply's body for its method, then the reply's other
// declarations: that is the score's `program`. If the reply is refused, it has a `stage` instead.
Score assemble(std::string_view contract, std::string_view code);

// What an agent is told.
std::string rules();

}  // namespace b17::gym::dafny
