// What runs and proofs show of one item's contract.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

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
  std::vector<Remark> doubts;    // the checks that could not be made, or gave no answer
  std::vector<Remark> notes;
  bool has_sought_answers = false;  // whether examples of its results were looked for at all

  void add(Example::Ruling ruling, std::string input, std::string output, Remark why = {});
  // These keep only the first remark with the same words, since one example of a flaw is enough.
  void flag(std::string words, std::vector<std::string> code = {});
  void doubt(std::string words, std::vector<std::string> code = {});
  void note(std::string words, std::vector<std::string> code = {});
};

}  // namespace b17::spec::review
