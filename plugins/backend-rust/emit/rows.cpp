#include "emit/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "emit/erasure.hpp"

namespace b17::backend_rust {
namespace {

bool is_inside(Term term, Term loop) {
  while (term && term != loop) term = term.parent();
  return static_cast<bool>(term);
}

// A loop may also move a matrix, but only on a path that leaves it or sets the matrix again.
std::set<const Variable*> written_in(const Module& module, Term loop) {
  std::set<const Variable*> written;
  walk(loop, [&](Term term) {
    const Kind kind = term.kind();
    if (kind == Kind::Set || kind == Kind::SetIdx || kind == Kind::Push || kind == Kind::Replace) {
      written.insert(&module.variable(place_root(term[1])));
    }
  });
  return written;
}

}  // namespace

Rows::Rows(const Module& module, const Checks& checks) : module_(module), checks_(checks) {
  if (!checks.rests_on_proofs()) return;
  for (const Item& item : module.items()) {
    if (!item.def) continue;
    walk(item.def, [&](Term term) {
      if (term.kind() == Kind::While) add_loop(term);
    });
  }
}

// Ghost and unreachable code may name a matrix that has moved. An inner loop has its own rows.
void Rows::find_reads(Term term, std::vector<Term>& reads) const {
  const Kind kind = term.kind();
  if (is_statement(kind) && (kind == Kind::While || is_erased(module_, term))) return;
  if (kind == Kind::Idx && term[1].kind() == Kind::Idx) {
    const Term row = term[1];
    if (row[1].kind() == Kind::Variable && row[2].kind() == Kind::Variable &&
        !checks_.keeps(row, Family::Bounds)) {
      reads.push_back(row);
    }
  }
  for (const Term part : term.children()) {
    find_reads(part, reads);
    if (kind == Kind::Block && leaves(part)) return;
  }
}

void Rows::add_loop(Term loop) {
  std::vector<Term> reads;
  find_reads(loop[1], reads);
  for (const Term statement : Loop(loop).body) {
    find_reads(statement, reads);
    if (leaves(statement)) break;
  }
  const std::set<const Variable*> written = written_in(module_, loop);
  const auto changes = [&](Term name) {
    const Variable& variable = module_.variable(name);
    return written.contains(&variable) || is_inside(variable.declaration, loop);
  };
  std::vector<Row>& rows = loops_[loop];
  for (const Term read : reads) {
    if (changes(read[1]) || changes(read[2])) continue;
    // The slots keep it apart from an outer loop's borrow of another row.
    const std::string name =
        fmt::format("_row{}_{}", module_.variable(read[1]).slot, module_.variable(read[2]).slot);
    if (std::ranges::find(rows, name, &Row::name) == rows.end()) rows.push_back({read, name});
    names_[read] = name;
  }
}

std::vector<Rows::Row> Rows::of_loop(Term loop) const {
  const auto found = loops_.find(loop);
  return found == loops_.end() ? std::vector<Row>() : found->second;
}

const std::string* Rows::name_of(Term read) const {
  const auto found = names_.find(read);
  return found == names_.end() ? nullptr : &found->second;
}

}  // namespace b17::backend_rust
