#include "guesses/loop_changes.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <unordered_set>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"

namespace b17::lower {
namespace {

std::vector<PartStep> path_to(const Module& module, Term place) {
  if (place.is_atom()) return {};
  const bool is_slice = place.kind() == Kind::Slice;
  const Term subject = is_slice ? view::Slice(place).subject : view::Projection(place).subject;
  std::vector<PartStep> path = path_to(module, subject);
  if (place.kind() == Kind::Idx) {
    path.push_back({.is_element = true});
  } else if (!is_slice) {
    const Meaning& meaning = module.meaning(place);
    path.push_back({.constructor = meaning.constructor, .field = meaning.field});
  }
  return path;
}

std::optional<Change> change_by(const Module& module, Term write) {
  const Term place = view::Write(write).place;
  Change change{write, path_to(module, place), describe(write.kind()).writes};
  if (change.writes == Writes::Capacity) return std::nullopt;
  if (is_one_of(change.writes, Writes::Element, Writes::Order) || place.kind() == Kind::Slice) {
    change.path.push_back({.is_element = true});
    change.writes = Writes::Place;
  }
  return change;
}

template <typename Combine>
std::optional<Integer> if_both(const std::optional<Integer>& one,
                               const std::optional<Integer>& other, Combine combine) {
  return one && other ? std::optional<Integer>(combine(*one, *other)) : std::nullopt;
}

Growth in_turn(const Growth& one, const Growth& other) {
  return {if_both(one.least, other.least, std::plus()), if_both(one.most, other.most, std::plus())};
}

Growth either(const Growth& one, const Growth& other) {
  return {if_both(one.least, other.least, std::ranges::min),
          if_both(one.most, other.most, std::ranges::max)};
}

Growth reversed(const Growth& growth) {
  return {if_both(Integer(0), growth.most, std::minus()),
          if_both(Integer(0), growth.least, std::minus())};
}

// Where the amount that is added to a value of type `sum` lies.
Growth range_of_amount(const Module& module, Term amount, Type sum) {
  if (const auto value = constant_value(module, amount)) return {value, value};
  if (amount.kind() == Kind::Cast) return range_of_amount(module, view::Binary(amount).left, sum);
  if (amount.kind() == Kind::If) {
    const view::If choice(amount);
    return either(range_of_amount(module, choice.then, sum),
                  range_of_amount(module, choice.otherwise, sum));
  }
  if (amount.kind() == Kind::Len) return {.least = 0};
  const Type type = module.type_of(amount);
  if (!type.is_sized_integer()) return {};
  if (type != sum) return {type.format().min(), type.format().max()};
  return type.format().is_signed ? Growth() : Growth{.least = 0};
}

// Adds up what the writes of a pass do to one integer or length. It only guides the guesses.
class GrowthCounter {
 public:
  GrowthCounter(const Module& module, Term place, Term loop, const std::vector<Change>& changes)
      : module_(module), place_(build::copy(place)), type_(module.type_of(place)) {
    const std::vector<PartStep> path = path_to(module, place);
    for (const Change& change : changes) {
      const bool reaches_it = change.path.size() <= path.size() &&
                              std::equal(change.path.begin(), change.path.end(), path.begin());
      if (!reaches_it) continue;
      own_.emplace(change.write, change.path.size() == path.size() ? by_write(change) : Growth());
      Term above = change.write;
      while (above != loop && around_.insert(above).second) above = above.parent();
    }
  }

  Growth of_children(Term term) const {
    Growth sum{0, 0};
    for (const Term child : term.children()) sum = in_turn(sum, of(child));
    return sum;
  }

 private:
  Growth of(Term term) const {
    if (!around_.contains(term)) return {0, 0};
    if (const auto own = own_.find(term); own != own_.end()) return own->second;
    if (is_one_of(term.kind(), Kind::IfStmt, Kind::GhostIf)) {
      const view::If branch(term);
      return in_turn(of(branch.condition), either(of(branch.then), of(branch.otherwise)));
    }
    if (term.kind() == Kind::MatchStmt) {
      const view::Match match(term);
      Growth any = of(match.arms[0]);
      for (const Term arm : match.arms) any = either(any, of(arm));
      return in_turn(of(match.subject), any);
    }
    Growth once = of_children(term);
    if (!is_loop(term.kind())) return once;
    return {once.never_falls() ? std::optional<Integer>(0) : std::nullopt,
            once.never_rises() ? std::optional<Integer>(0) : std::nullopt};
  }

  Growth by_write(const Change& change) const {
    if (change.writes == Writes::End) return {1, 1};
    if (change.writes == Writes::Last) return {-1, -1};
    const Term value = view::Write(change.write).value;
    if (!value || !is_one_of(value.kind(), Kind::Add, Kind::Subtract, Kind::Concat)) return {};
    const auto [left, right] = view::Binary(value);
    if (build::copy(left) != place_) return {};
    if (value.kind() == Kind::Concat) {
      const Integer count = std::ssize(right.operands());
      return right.kind() == Kind::SeqLit ? Growth{count, count} : Growth{.least = 0};
    }
    const Growth amount = range_of_amount(module_, right, type_);
    return value.kind() == Kind::Add ? amount : reversed(amount);
  }

  const Module& module_;
  build::Node place_;
  Type type_;
  std::unordered_map<Term, Growth> own_;  // by write
  std::unordered_set<Term> around_;       // the writes, and all that holds one within the loop
};

}  // namespace

LoopChanges::LoopChanges(const Module& module, ir::Function& function, Term loop, ir::Loop& lowered)
    : module_(module),
      function_(function),
      loop_(loop),
      lowered_(lowered),
      now_(
          module, [this](const Variable& variable) { return value_now(variable); },
          [this](Term term) { return callee_in_condition(term); }),
      at_first_(
          module,
          [this](const Variable& variable) {
            return changes_.contains(&variable) ? first_value(variable) : value_now(variable);
          },
          [this](Term term) { return callee_in_condition(term); }) {
  for (const Term write : writes_in(loop)) {
    const Variable& variable = written_variable(module, write);
    auto change = change_by(module, write);
    if (!change || !variable.is_visible_at(loop)) continue;
    if (!changes_.contains(&variable)) variables_.push_back(&variable);
    changes_[&variable].push_back(std::move(*change));
  }
}

const std::vector<Change>& LoopChanges::changes_of(const Variable& variable) const {
  return changes_.at(&variable);
}

bool LoopChanges::may_change(Term term) const {
  if (term.kind() == Kind::Variable) {
    const Variable& variable = module_.variable(term);
    return changes_.contains(&variable) || is_within(variable.declaration, loop_);
  }
  const Term place = term.kind() == Kind::Len ? view::Unary(term).operand : term;
  if (is_fixed_place(place) && changes_.contains(&module_.variable(place_root(place)))) {
    const bool is_counted = place != term || module_.type_of(term).is_integer();
    const Growth growth = is_counted ? growth_of(place) : Growth();
    return !growth.never_falls() || !growth.never_rises();
  }
  return std::ranges::any_of(term.children(), [this](Term part) { return may_change(part); });
}

Growth LoopChanges::growth_of(Term place) const {
  const auto changes = changes_.find(&module_.variable(place_root(place)));
  if (changes == changes_.end()) return {0, 0};
  return GrowthCounter(module_, place, loop_, changes->second).of_children(loop_);
}

GhostTerm LoopChanges::first_value(const Variable& variable) {
  const Variable*& first = first_values_[&variable];
  if (first == nullptr) {
    first = &add_temporary(variable.name, variable.type, Variable::Role::Local);
    lowered_.first_values.emplace_back(first, function_.variables[variable.slot]);
  }
  GhostTerm value = GhostTermBuilder::read(*first);
  value.shown = build::variable(std::string(variable.name) + "_at_start");
  return value;
}

const Variable& LoopChanges::new_index() {
  return add_temporary("index", module_.types().make(TypeKind::Int), Variable::Role::Binder);
}

const Variable& LoopChanges::add_temporary(std::string_view name, Type type, Variable::Role role) {
  const auto slot = static_cast<std::uint32_t>(function_.variables.size());
  function_.temporaries.push_back(std::make_unique<Variable>(Variable{.name = name,
                                                                      .declaration = loop_,
                                                                      .type = type,
                                                                      .role = role,
                                                                      .ghost = true,
                                                                      .slot = slot}));
  function_.variables.push_back(function_.temporaries.back().get());
  return *function_.variables.back();
}

std::optional<GhostTerm> LoopChanges::value_now(const Variable& variable) const {
  const Variable* lowered = function_.variables[variable.slot];
  const bool is_index = lowered_.range && lowered_.range->index == lowered;
  if (!is_index && !variable.is_visible_at(loop_)) return std::nullopt;
  return GhostTermBuilder::read(*lowered);
}

// A condition such as `queue.len() > 0` counts by a function. A recursive one is left out, since
// it may be of the item's own group, where nothing is known of it without a written call.
std::optional<ir::Callee> LoopChanges::callee_in_condition(Term application) const {
  const Meaning& meaning = module_.meaning(application);
  const Item& item = *meaning.item;
  const bool is_tested =
      loop_.kind() == Kind::While && is_within(application, view::While(loop_).condition);
  const bool is_function = item.is_function() || item.kind == Kind::GhostFn;
  if (!is_tested || !is_function || item.recursive || !meaning.type.is_integer())
    return std::nullopt;
  ir::Callee callee{.instance = {&item}};
  if (Type types = meaning.type_arguments) {
    const std::vector<Type>& own = function_.instance.type_arguments;
    if (!own.empty()) types = module_.types().substitute(types, own);
    callee.instance.type_arguments = types.arguments();
  }
  return callee;
}

bool is_fixed_place(Term term) {
  while (is_one_of(term.kind(), Kind::Field, Kind::Get)) term = view::Projection(term).subject;
  return term.kind() == Kind::Variable;
}

}  // namespace b17::lower
