// The ghost operations on sequences, sets, maps and multisets.
#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "compiler.hpp"
#include "constructs/sets.hpp"
#include "constructs/tables.hpp"
#include "machine/faults.hpp"
#include "values/compare.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

// An operation with the values of its operands, none of which is unknown.
struct Operation {
  Machine& machine;
  const Term& node;
  Site* bounds;
  std::span<const Cell> operands;
};

Cell take_or_drop(const Operation& op) {
  const Cell& sequence = op.operands[0];
  const Cell& count = op.operands[1];
  if (!is_below(count, sequence.size() + 1)) position_fault(*op.bounds, sequence.size(), count);
  const auto cut = static_cast<std::size_t>(count.word());
  if (op.node.kind() == Kind::Take) return Cell::window(sequence, 0, cut);
  return Cell::window(sequence, cut, sequence.size() - cut);
}

Cell concatenate(const Operation& op) {
  const std::size_t size = op.operands[0].size() + op.operands[1].size();
  op.machine.check_memory(op.node, size);
  Cell joined = Cell::compound(Tag::Sequence, size);
  for (const Cell& part : op.operands) {
    for (const Cell& element : part.items()) joined.append(element);
  }
  return joined;
}

Cell last_element(const Operation& op) {
  if (op.operands[0].size() == 0) emptiness_fault(*op.bounds);
  return op.operands[0].items().back();
}

Cell count_occurrences(const Operation& op) {
  op.machine.charge_work(op.node, op.operands[0].size());
  return Cell::integer(std::ranges::count_if(
      op.operands[0].items(), [&](const Cell& element) { return same(element, op.operands[1]); }));
}

Cell test_membership(const Operation& op) {
  const Cell& collection = op.operands[0];
  const Cell& member = op.operands[1];
  if (collection.tag() == Tag::Sequence) return Cell::boolean(count_occurrences(op).word() > 0);
  if (collection.tag() == Tag::Map) {
    return Cell::boolean(find_in_table(collection, member) != nullptr);
  }
  return set_contains(op.machine, op.node, collection, member);
}

Cell multiset_of(const Operation& op) {
  constexpr std::size_t kSortingWork = 16;
  op.machine.check_memory(op.node, 3 * op.operands[0].size());
  op.machine.charge_work(op.node, kSortingWork * op.operands[0].size());
  return make_multiset(op.operands[0].items());
}

Cell combine(const Operation& op) {
  const Cell& left = op.operands[0];
  const Cell& right = op.operands[1];
  if (left.tag() != Tag::Map && left.tag() != Tag::Multiset) {
    return combine_sets(op.machine, op.node, left, right);
  }
  op.machine.check_memory(op.node, left.size() + right.size());
  return merge_tables(left, right);
}

Cell update_map(const Operation& op) {
  op.machine.check_memory(op.node, op.operands[0].size());
  return merge_tables(op.operands[0], make_map(op.operands.subspan(1)));
}

Cell update_element(const Operation& op) {
  Cell sequence = op.operands[0];
  const Cell& index = op.operands[1];
  if (!is_below(index, sequence.size())) position_fault(*op.bounds, sequence.size(), index);
  op.machine.check_memory(op.node, sequence.size());
  sequence.unshare();
  sequence.edit(static_cast<std::size_t>(index.word())) = op.operands[2];
  return sequence;
}

Cell look_up(const Operation& op) {
  if (const Cell* value = find_in_table(op.operands[0], op.operands[1])) return *value;
  key_fault(*op.bounds, op.operands[1]);
}

Cell rank_value(const Operation& op) { return Cell::integer(rank_of(op.operands[0])); }
Cell set_literal(const Operation& op) { return make_set({op.operands.begin(), op.operands.end()}); }
Cell map_literal(const Operation& op) { return make_map(op.operands); }

struct Rule {
  Kind kind;
  Cell (*apply)(const Operation&);
  std::size_t lazy_sets = 0;  // how many leading operands may be lazy sets
};

constexpr std::array kRules = {
    Rule{.kind = Kind::Take, .apply = take_or_drop},
    Rule{.kind = Kind::Drop, .apply = take_or_drop},
    Rule{.kind = Kind::Concat, .apply = concatenate},
    Rule{.kind = Kind::Last, .apply = last_element},
    Rule{.kind = Kind::Contains, .apply = test_membership, .lazy_sets = 1},
    Rule{.kind = Kind::Multiset, .apply = multiset_of},
    Rule{.kind = Kind::Msum, .apply = combine},
    Rule{.kind = Kind::Occurrences, .apply = count_occurrences},
    Rule{.kind = Kind::Rank, .apply = rank_value},
    Rule{.kind = Kind::IsetLit, .apply = set_literal},
    Rule{.kind = Kind::MapLit, .apply = map_literal},
    Rule{.kind = Kind::Union, .apply = combine, .lazy_sets = 2},
    Rule{.kind = Kind::Diff, .apply = combine, .lazy_sets = 2},
    Rule{.kind = Kind::Inter, .apply = combine, .lazy_sets = 2},
    Rule{.kind = Kind::Update, .apply = update_map},
    Rule{.kind = Kind::SeqUpdate, .apply = update_element},
    Rule{.kind = Kind::Lookup, .apply = look_up},
};

class CollectionNode final : public Expr {
 public:
  CollectionNode(Routine& routine, Term term, const Rule& rule)
      : Expr(term),
        rule_(rule),
        bounds_(describe(rule.kind).checks.contains(Family::Bounds)
                    ? &routine.site(Family::Bounds, term)
                    : nullptr) {
    for (const Term operand : term.operands()) {
      if (operand.kind() == Kind::MapEntry) {
        operands_.push_back(compile(routine, view::MapEntry(operand).key, Use::Ghost));
        operands_.push_back(compile(routine, view::MapEntry(operand).value, Use::Ghost));
      } else {
        operands_.push_back(compile(routine, operand, Use::Ghost));
      }
    }
  }

  Cell value(Machine& machine) const override {
    machine.step(term());
    std::array<Cell, 3> few;
    std::vector<Cell> many(operands_.size() > few.size() ? operands_.size() : 0);
    const std::span<Cell> values(many.empty() ? few.data() : many.data(), operands_.size());
    for (std::size_t at = 0; at < values.size(); ++at) {
      values[at] = operands_[at]->value(machine);
      if (at >= rule_.lazy_sets) values[at] = listed(machine, term(), std::move(values[at]));
    }
    if (std::ranges::any_of(values, &Cell::is_unknown)) return {};
    if (bounds_ != nullptr) bounds_->decided = true;
    return rule_.apply({machine, term(), bounds_, values});
  }

 private:
  const Rule& rule_;
  Site* bounds_;
  Exprs operands_;
};

}  // namespace

ExprPtr compile_collection(Routine& routine, Term term) {
  const auto* rule = std::ranges::find(kRules, term.kind(), &Rule::kind);
  if (rule == kRules.end()) throw Fault("the interpreter can't evaluate " + node_id(term));
  return std::make_unique<CollectionNode>(routine, term, *rule);
}

}  // namespace b17::interp
