// The rows of matrices that a loop reads and can't change. Each is borrowed once, ahead of the
// loop, since the optimiser won't move a load out past the bounds tests that safe Rust keeps.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "b17/ir.hpp"
#include "emit/checks.hpp"

namespace b17::backend_rust {

class Rows {
 public:
  struct Row {
    const ir::Expr* read;  // an Element of two variables, proved to be in bounds
    std::string name;
  };

  Rows(const ir::Function& function, const Checks& checks);

  // What to borrow ahead of a loop.
  std::vector<Row> of_loop(const ir::Loop& loop) const;
  // The borrow that stands for an Element, or null.
  const std::string* name_of(const ir::Expr& read) const;

 private:
  void visit(const ir::Block& block, const ir::Stmt* loop);
  void find_reads(const ir::Expr& expr, const ir::Stmt& loop);

  const Checks& checks_;
  std::unordered_map<const ir::Loop*, std::vector<Row>> loops_;
  std::unordered_map<const ir::Expr*, std::string> names_;
};

}  // namespace b17::backend_rust
