// What runs and proofs show of one item's contract.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "subject.hpp"

namespace b17::spec::review {

// A sentence, and the pieces of code that it leads up to.
struct Remark {
  std::string words;
  std::vector<std::string> code;
  friend bool operator==(const Remark&, const Remark&) = default;
};

struct Example {
  enum class Ruling : std::uint8_t {
    Allowed,
    Forbidden,
    Excluded,  // the input fails the `requires`
    Undecided,
  };
  Ruling ruling = Ruling::Undecided;
  std::string input;
  std::string output;  // empty where the example is about the input alone
  Remark why;
};

struct Evidence {
  std::vector<Example> examples;
  std::vector<Remark> findings;  // each is proved, or shown by a run
  std::vector<Remark> notes;     // advice, and what stayed undecided
};

Evidence gather_evidence(Subject& subject);

}  // namespace b17::spec::review
