// The rows of matrices that a loop reads and can't change. Each is borrowed once, ahead of the
// loop, since the optimiser won't move a load out past the bounds tests that safe Rust keeps.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "b17/module.hpp"
#include "emit/checks.hpp"

namespace b17::backend_rust {

class Rows {
 public:
  struct Row {
    Term read;  // an `(idx MATRIX INDEX)` of two variables, proved to be in bounds
    std::string name;
  };

  Rows(const Module& module, const Checks& checks);

  // What to borrow ahead of a `while`.
  std::vector<Row> of_loop(Term loop) const;
  // The borrow that stands for an `idx`, or null.
  const std::string* name_of(Term read) const;

 private:
  void add_loop(Term loop);
  void find_reads(Term term, std::vector<Term>& reads) const;

  const Module& module_;
  const Checks& checks_;
  std::unordered_map<Term, std::vector<Row>> loops_;
  std::unordered_map<Term, std::string> names_;
};

}  // namespace b17::backend_rust
