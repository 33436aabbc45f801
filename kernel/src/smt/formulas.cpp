// Storing and sharing expressions.
#include "b17/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "b17/errors.hpp"

namespace b17::smt {

Formulas::Formulas() : sorts_{{.kind = SortKind::Bool}, {.kind = SortKind::Int}} {}

Quantifier Formulas::quantifier(Expr expr) const {
  const auto parts = operands(expr);
  const Node& head = node(expr);
  return {parts.first(head.first), parts.subspan(head.first, head.second), parts.back()};
}

SortId Formulas::add_sort(Sort sort) {
  sorts_.push_back(std::move(sort));
  return static_cast<SortId>(sorts_.size() - 1);
}

void Formulas::define_constructors(SortId datatype, std::vector<std::vector<SortId>> constructors) {
  sorts_[index(datatype)].constructors = std::move(constructors);
}

SortId Formulas::array_sort(SortId key, SortId value) {
  const std::vector<SortId> arguments{key, value};
  for (std::size_t id = 0; id < sorts_.size(); ++id) {
    if (sorts_[id].kind == SortKind::Array && sorts_[id].arguments == arguments) {
      return static_cast<SortId>(id);
    }
  }
  return add_sort({.kind = SortKind::Array, .arguments = arguments});
}

FunctionId Formulas::add_function(Function function) {
  functions_.push_back(std::move(function));
  return static_cast<FunctionId>(functions_.size() - 1);
}

Expr Formulas::append(Node node, std::span<const Expr> operands) {
  node.ground = node.op != Op::Bound && std::ranges::all_of(operands, [&](Expr part) {
                  return nodes_[index(part)].ground;
                });
  node.operand_start = static_cast<std::uint32_t>(operands_.size());
  node.operand_count = static_cast<std::uint32_t>(operands.size());
  operands_.insert(operands_.end(), operands.begin(), operands.end());
  nodes_.push_back(node);
  return static_cast<Expr>(nodes_.size() - 1);
}

Expr Formulas::append_number(Integer value) {
  numbers_.push_back(std::move(value));
  return append(
      {.op = Op::Number, .sort = kInt, .first = static_cast<std::uint32_t>(numbers_.size() - 1)},
      {});
}

Expr Formulas::number(const Integer& value) {
  append_number(value);
  return share_last();
}

Expr Formulas::intern(Node node, std::span<const Expr> operands) {
  append(node, operands);
  return share_last();
}

Expr Formulas::intern(Op op, SortId sort, std::initializer_list<Expr> operands) {
  return intern({.op = op, .sort = sort}, {operands.begin(), operands.size()});
}

Expr Formulas::rebuild(Expr like, const Exprs& operands) {
  const std::span<const Expr> old = this->operands(like);
  if (old.size() != operands.size()) throw Fault("a formula rebuilt with other operands");
  for (std::size_t at = 0; at < old.size(); ++at) expect(operands[at], sort_of(old[at]));
  return std::ranges::equal(old, operands) ? like : intern(node(like), operands);
}

std::size_t Formulas::hash_of(Expr expr) const {
  const Node& head = node(expr);
  std::size_t hash = head.op == Op::Number ? number_of(expr).hash() : head.first;
  const auto mix = [&](std::size_t word) {
    hash = (hash * 0x9e3779b97f4a7c15U + word) * 0xbf58476d1ce4e5b9U;
    hash ^= hash >> 32U;
  };
  mix(index(head.op) | index(head.sort) << 8U | std::size_t{head.second} << 40U);
  for (const Expr operand : operands(expr)) mix(index(operand));
  return hash;
}

bool Formulas::same(Expr left, Expr right) const {
  const Node& a = node(left);
  const Node& b = node(right);
  if (a.op != b.op || a.sort != b.sort) return false;
  if (a.op == Op::Number) return number_of(left) == number_of(right);
  return a.first == b.first && a.second == b.second &&
         std::ranges::equal(operands(left), operands(right));
}

// Keeps the newest node only if no older one equals it.
Expr Formulas::share_last() {
  if (table_.size() < 2 * nodes_.size()) {
    table_.assign(std::max<std::size_t>(256, std::bit_ceil(4 * nodes_.size())), 0);
    indexed_ = 0;
  }
  const auto slot_for = [&](Expr expr) -> std::uint32_t& {
    std::size_t at = hash_of(expr) & (table_.size() - 1);
    while (table_[at] != 0 && !same(static_cast<Expr>(table_[at] - 1), expr)) {
      at = (at + 1) & (table_.size() - 1);
    }
    return table_[at];
  };
  for (; indexed_ + 1 < nodes_.size(); ++indexed_) {
    slot_for(static_cast<Expr>(indexed_)) = static_cast<std::uint32_t>(indexed_ + 1);
  }

  std::uint32_t& slot = slot_for(static_cast<Expr>(indexed_));
  if (slot == 0) {
    slot = static_cast<std::uint32_t>(++indexed_);
  } else {
    if (nodes_.back().op == Op::Number) numbers_.pop_back();
    operands_.resize(nodes_.back().operand_start);
    nodes_.pop_back();
  }
  return static_cast<Expr>(slot - 1);
}

void Formulas::expect(Expr expr, SortId sort) const {
  if (sort_of(expr) == sort) return;
  throw Fault(fmt::format("an ill-sorted formula: sort {} {} stands where {} {} should",
                          index(sort_of(expr)), sorts_[index(sort_of(expr))].label, index(sort),
                          sorts_[index(sort)].label));
}

std::vector<Exprs> free_variables(const Formulas& formulas) {
  std::vector<Exprs> all(formulas.size());
  for (std::size_t id = 0; id < all.size(); ++id) {
    const auto expr = static_cast<Expr>(id);
    if (formulas.node(expr).ground) continue;
    Exprs& free = all[id];
    if (formulas.op(expr) == Op::Bound) free.push_back(expr);
    for (const Expr operand : formulas.operands(expr)) {
      free.insert(free.end(), all[index(operand)].begin(), all[index(operand)].end());
    }
    std::ranges::sort(free);
    free.erase(std::unique(free.begin(), free.end()), free.end());
    if (formulas.op(expr) != Op::Forall && formulas.op(expr) != Op::Exists) continue;
    for (const Expr variable : formulas.quantifier(expr).variables) std::erase(free, variable);
  }
  return all;
}

}  // namespace b17::smt
