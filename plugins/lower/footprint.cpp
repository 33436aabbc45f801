#include "footprint.hpp"

#include <algorithm>
#include <unordered_set>

#include "nodes.hpp"

namespace b17::lower {
namespace {

// A place, as far as its first index. An expression that is no place has no root.
struct Route {
  const Variable* root = nullptr;
  std::vector<std::uint32_t> fields;
  bool is_indexed = false;
};

Route route_to(const ir::Expr& place) {
  if (const auto* read = place.as<ir::Read>()) return {.root = read->variable};
  const ir::Operation* step = as_step(place);
  if (step == nullptr) return {};
  Route route = route_to(step->operands.front());
  route.is_indexed = route.is_indexed || step->op != ir::Op::Project;
  if (!route.is_indexed) route.fields.push_back(step->field);
  return route;
}

// Whether it reads a variable that stands for a part of another, which could be any other.
bool is_alias(const ir::Expr& expr) {
  const auto* read = expr.as<ir::Read>();
  return read != nullptr && read->variable->holding == Holding::Borrowed &&
         read->variable->role != Variable::Role::Parameter;
}

// Follows the paths through a loop's body on which a variable has been written.
class WriteTracker {
 public:
  explicit WriteTracker(const Variable& variable) : variable_(variable) {}

  bool reaches_next_pass(const ir::Block& body) { return after(body, false) || continues_; }

 private:
  // Whether such a path comes out at the block's end.
  bool after(const ir::Block& block, bool written) {
    for (const ir::Stmt& statement : block.statements) written = after(statement, written);
    return written;
  }

  bool after(const ir::Stmt& statement, bool written) {
    if (statement.as<ir::Continue>() != nullptr) continues_ = continues_ || written;
    if (statement.as<ir::Continue>() != nullptr || statement.as<ir::Break>() != nullptr ||
        statement.as<ir::Return>() != nullptr || statement.as<ir::Panic>() != nullptr) {
      return false;
    }
    if (const auto* loop = statement.as<ir::Loop>()) {
      Footprint changes;
      changes.add_changes(loop->body);
      return written || changes.overlaps({.form = ir::Read{&variable_}});
    }
    for (const ir::Expr* place : places_written_by(statement)) {
      written = written || &ir::root_of(*place) == &variable_;
    }
    bool branches = false;
    bool comes_out = false;
    ir::for_each_part(
        statement, [](const ir::Expr&) {},
        [&](const ir::Block& block) {
          branches = true;
          comes_out = after(block, written) || comes_out;
        });
    return branches ? comes_out : written;
  }

  const Variable& variable_;
  bool continues_ = false;
};

}  // namespace

std::vector<const ir::Expr*> places_written_by(const ir::Stmt& statement) {
  if (const auto* assign = statement.as<ir::Assign>()) return {&assign->place};
  if (const auto* replace = statement.as<ir::Replace>()) return {&replace->place};
  if (const auto* push = statement.as<ir::Push>()) return {&push->place};
  std::vector<const ir::Expr*> lent;
  if (const auto* call = statement.as<ir::Call>()) {
    for (const ir::Expr& argument : call->arguments) {
      if (const ir::Operation* loan = argument.as(ir::Op::Lend)) {
        lent.push_back(&loan->operands.front());
      }
    }
  }
  return lent;
}

bool carries_write(const ir::Block& body, const Variable& variable) {
  return WriteTracker(variable).reaches_next_pass(body);
}

bool can_fail(const ir::Expr& expr) {
  bool found = false;
  ir::walk(expr, [&](const ir::Expr& part) {
    const auto* operation = part.as<ir::Operation>();
    const auto* apply = part.as<ir::Apply>();
    found = found || (operation != nullptr && operation->check) ||
            (apply != nullptr && !apply->callee.instance.item->is_constant) ||
            part.as<ir::BuildSequence>() != nullptr;
  });
  return found;
}

void Footprint::add_place(const ir::Expr& place) {
  Route route = route_to(place);
  paths_[route.root].insert(std::move(route.fields));
}

void Footprint::add_moves(const ir::Expr& expr) {
  ir::walk(expr, [&](const ir::Expr& part) {
    if (const auto* read = part.as<ir::Read>(); read != nullptr && read->moves) add_place(part);
  });
}

void Footprint::add_changes(const ir::Block& block) {
  for (const ir::Stmt& statement : block.statements) {
    for (const ir::Expr* place : places_written_by(statement)) add_place(*place);
    ir::for_each_part(
        statement, [&](const ir::Expr& expr) { add_moves(expr); },
        [&](const ir::Block& inner) { add_changes(inner); });
  }
}

bool Footprint::overlaps(const ir::Expr& place) const {
  if (const auto* choice = whole_of(place).as<ir::Conditional>()) {
    return overlaps(*choice->then) || overlaps(*choice->otherwise);
  }
  const Route route = route_to(place);
  const auto changed = paths_.find(route.root);
  if (changed == paths_.end()) return false;
  return std::ranges::any_of(changed->second, [&](const std::vector<std::uint32_t>& fields) {
    const auto [one, other] = std::ranges::mismatch(fields, route.fields);
    return one == fields.end() || other == route.fields.end();
  });
}

bool Footprint::affects(const ir::Expr& expr) const {
  if (paths_.empty()) return false;
  bool found = false;
  std::unordered_set<const ir::Expr*> wholes;  // only the part that is selected is read
  ir::walk(expr, [&](const ir::Expr& part) {
    if (const ir::Operation* step = as_step(part)) wholes.insert(&step->operands.front());
    found = found || is_alias(part) || (!wholes.contains(&part) && overlaps(part));
  });
  return found;
}

}  // namespace b17::lower
