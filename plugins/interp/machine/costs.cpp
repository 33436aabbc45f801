#include "machine/costs.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <unordered_set>

#include "values/numbers.hpp"

namespace b17::interp {
namespace {

// The size, or else some number that is at least `enough`.
std::uint64_t size_up_to(Machine& machine, const Term& node, const Cell& value,
                         std::uint64_t enough) {
  std::uint64_t size = 1;
  std::vector<std::span<const Cell>> waiting;
  std::span<const Cell> run(&value, 1);
  while (size < enough && (!run.empty() || !waiting.empty())) {
    if (run.empty()) {
      run = waiting.back();
      waiting.pop_back();
    }
    const Cell& cell = run.front();
    run = run.subspan(1);
    if (cell.tag() <= Tag::Big || cell.size() == 0) continue;
    size += cell.size();
    // If one element is a scalar, all are.
    if (cell.tag() == Tag::Sequence && cell[0].tag() <= Tag::Big) continue;
    machine.charge_work(node, cell.size());
    if (!run.empty()) waiting.push_back(run);
    run = cell.items();
  }
  return size;
}

// Ghost code is always evaluated with its checks.
class Checking {
 public:
  explicit Checking(Machine& machine)
      : machine_(machine), before_(std::exchange(machine.checking, true)) {}
  ~Checking() { machine_.checking = before_; }
  Checking(const Checking&) = delete;
  Checking& operator=(const Checking&) = delete;

 private:
  Machine& machine_;
  bool before_;
};

}  // namespace

bool costs_its_size(const Module& module, Type type) {
  std::vector<Type> waiting{type};
  std::unordered_set<Type> seen;
  while (!waiting.empty()) {
    const Type next = waiting.back();
    waiting.pop_back();
    if (next.is_scalar() || !seen.insert(next).second) continue;
    if (next.kind() == TypeKind::Parameter) {
      if (!next.data().bounds.at(next.parameter_index()).contains(Bound::Copy)) return true;
    } else if (next.kind() == TypeKind::Tuple) {
      waiting.insert(waiting.end(), next.arguments().begin(), next.arguments().end());
    } else if (next.kind() != TypeKind::Data || next.data().is_extern ||
               module.item_of(next.data()).recursive) {
      return true;
    } else {
      for (const DataConstructor& constructor : next.data().constructors) {
        for (const DataField& field : constructor.fields) {
          waiting.push_back(module.types().substitute(field.type, next.arguments()));
        }
      }
    }
  }
  return false;
}

std::uint64_t size_of(Machine& machine, const Term& node, const Cell& value) {
  return size_up_to(machine, node, value, std::numeric_limits<std::uint64_t>::max());
}

std::uint64_t lesser_size(Machine& machine, const Term& node, const Cell& left, const Cell& right) {
  constexpr std::uint64_t kGrowth = 8;
  for (std::uint64_t enough = kGrowth;; enough *= kGrowth) {
    const std::uint64_t lesser =
        std::min(size_up_to(machine, node, left, enough), size_up_to(machine, node, right, enough));
    if (lesser < enough) return lesser;
  }
}

Cell steps_since_start(const Meter& meter) {
  return meter.unused.is_unknown() ? Cell() : sum(count_cell(meter.taken), meter.unused);
}

Allowance::Allowance(Machine& machine, Routine& callee) : callee_(callee), before_(machine.meter) {
  // No code of the standard library is checked, so nothing in there reads `steps`.
  if (callee.item().is_std()) machine.meter.keeps_unused = false;
  callee.remember_entry(machine.frame);
  std::vector<std::size_t> slots;
  walk(callee.item().cost, [&](Term term) {
    if (const auto slot = callee.entry_slot(term)) slots.push_back(*slot);
    if (term.kind() != Kind::Variable) return;
    const Variable& variable = callee.module().variable(term);
    if (variable.role == Variable::Role::Result || variable.holding == Holding::Lent) {
      is_read_at_exit_ = is_read_at_exit_ || !is_under_old(term);
    } else if (variable.role == Variable::Role::Parameter) {
      slots.push_back(variable.slot);
    }
  });
  if (is_read_at_exit_) {
    for (const std::size_t slot : slots) kept_.emplace_back(slot, machine.frame[slot]);
  } else {
    bound_ = bound(machine);
  }
  if (!machine.checking) callee.forget_entry(machine.frame);
}

Cell Allowance::bound(Machine& machine) const {
  const Checking checking(machine);
  const Expr& clause = callee_.ghost(callee_.item().cost);
  return if_defined([&] { return clause.value(machine); }).value_or(Cell());
}

void Allowance::settle(Machine& machine) {
  for (auto& [slot, value] : kept_) machine.frame[slot] = std::move(value);
  if (is_read_at_exit_) bound_ = bound(machine);
  Meter& meter = machine.meter;
  meter.keeps_unused = true;
  const auto took = static_cast<std::int64_t>(meter.taken - before_.taken);
  const bool is_known = !bound_.is_unknown() && !before_.unused.is_unknown();
  meter.unused = is_known ? offset(sum(before_.unused, bound_), -took) : Cell();
}

}  // namespace b17::interp
