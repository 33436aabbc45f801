// A Lean file of theorems, and what Lean's output on it shows. Reading that output is trusted.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace b17::lean {

// For each theorem of a script: nothing if it was accepted, and else why not.
using Refusals = std::vector<std::optional<std::string>>;

struct Reading {
  Refusals refusals;
  // Set if the run as a whole can't be believed, and then it is every theorem's refusal.
  std::optional<std::string> fault;
};

class Script {
 public:
  Script();

  // `budget` is in thousands of Lean's heartbeats, which count allocations and not time.
  void add(std::string_view name, std::string_view statement, std::string_view tactic,
           unsigned budget);
  std::string text() const;

  // A theorem is accepted only if Lean reached the end of the file and exited as it does then, had
  // no error in that theorem or outside all of them, and said at the theorem's own `#print axioms`
  // that it rests on no axiom but propext, Classical.choice and Quot.sound.
  Reading read(int exit_code, std::string_view json_lines) const;
  Reading refuse_all(const std::string& fault) const;

 private:
  struct Entry {
    std::string name;
    std::size_t first_line;
    std::size_t last_line;  // that of its `#print axioms`
  };

  void append(std::string_view lines);

  std::string text_;
  std::size_t lines_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace b17::lean
