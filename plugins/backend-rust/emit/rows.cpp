#include "emit/rows.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace b17::backend_rust {

Rows::Rows(const ir::Function& function, const Checks& checks) : checks_(checks) {
  if (checks.rests_on_proofs() && function.body) visit(*function.body, nullptr);
}

// A read belongs to the innermost loop. Ghost code is left out: it may name a matrix that has
// moved.
void Rows::visit(const ir::Block& block, const ir::Stmt* loop) {
  for (const ir::Stmt& statement : block.statements) {
    if (statement.ghost) continue;
    const ir::Stmt* innermost = statement.as<ir::Loop>() != nullptr ? &statement : loop;
    ir::for_each_part(
        statement,
        [&](const ir::Expr& expr) {
          if (innermost != nullptr && !expr.ghost) find_reads(expr, *innermost);
        },
        [&](const ir::Block& inner) { visit(inner, innermost); });
  }
}

// A loop may also move a matrix, but only on a path that leaves it or sets the matrix again.
void Rows::find_reads(const ir::Expr& expr, const ir::Stmt& loop) {
  const ir::Loop& parts = *loop.as<ir::Loop>();
  const auto fixed = [&](const ir::Expr& operand) -> const Variable* {
    const auto* read = operand.as<ir::Read>();
    const bool changes = read == nullptr || std::ranges::count(parts.writes, read->variable) != 0 ||
                         (parts.range && parts.range->sequence == read->variable) ||
                         is_within(read->variable->declaration, loop.origin);
    return changes ? nullptr : read->variable;
  };
  ir::walk(expr, [&](const ir::Expr& part) {
    const ir::Operation* element = part.as(ir::Op::Element);
    if (element == nullptr) return;
    const ir::Expr& row = element->operands.front();
    const ir::Operation* read = row.as(ir::Op::Element);
    if (read == nullptr || checks_.keeps(row)) return;
    const Variable* matrix = fixed(read->operands.front());
    const Variable* index = fixed(read->operands.back());
    if (matrix == nullptr || index == nullptr) return;

    // The slots keep it apart from an outer loop's borrow of another row.
    const std::string name = fmt::format("_row{}_{}", matrix->slot, index->slot);
    std::vector<Row>& rows = loops_[&parts];
    if (std::ranges::find(rows, name, &Row::name) == rows.end()) rows.push_back({&row, name});
    names_[&row] = name;
  });
}

std::vector<Rows::Row> Rows::of_loop(const ir::Loop& loop) const {
  const auto found = loops_.find(&loop);
  return found == loops_.end() ? std::vector<Row>() : found->second;
}

const std::string* Rows::name_of(const ir::Expr& read) const {
  const auto found = names_.find(&read);
  return found == names_.end() ? nullptr : &found->second;
}

}  // namespace b17::backend_rust
