#include "bit_vectors/grounding.hpp"

#include <algorithm>
#include <optional>

namespace b17::goals::bit_vectors {
namespace {

constexpr std::size_t kMostRounds = 14;
constexpr std::size_t kMostInstances = 800;
constexpr std::size_t kMostInstancesOfOne = 72;
constexpr std::uint32_t kMostGenerations = 2;
constexpr std::size_t kMostWitnessesTried = 3;
constexpr std::size_t kMostConstructorsCompared = 32;

// The values between the literals that the body compares the variable with, if they are as few as
// the bits of a word.
Formulas few_values(Formula variable, Formula body) {
  constexpr std::int64_t kFew = 64;
  std::optional<Integer> low;
  std::optional<Integer> high;
  for (const Formula part : parts_of(body, false)) {
    if (!is_one_of(part.op(), smt::Op::Less, smt::Op::LessEqual)) continue;
    const Formulas sides = part.operands();
    const Integer gap = part.op() == smt::Op::Less ? 1 : 0;
    if (sides[1].is(variable) && sides[0].op() == smt::Op::Number && !low) {
      low = body.store().number_of(sides[0]) + gap;
    } else if (sides[0].is(variable) && sides[1].op() == smt::Op::Number) {
      const Integer last = body.store().number_of(sides[1]) - gap;
      high = std::min(high.value_or(last), last);
    }
  }
  Formulas values;
  if (!low || !high || *high - *low > kFew) return values;
  for (Integer value = *low; value <= *high; value = value + 1)
    values.push_back(body.number(value));
  return values;
}

bool defines_recursively(const Formulas& trigger, Formula body) {
  const Formula head = trigger.front();
  const auto is_variable = [](Formula operand) { return operand.op() == smt::Op::Bound; };
  return std::ranges::all_of(head.operands(), is_variable) &&
         std::ranges::any_of(parts_of(body, true), [&](Formula part) {
           return !part.is(head) && head_of(part) == head_of(head);
         });
}

}  // namespace

void Grounding::assume(Formula fact) {
  pending_.push_back(fact);
  drain();
}

void Grounding::mention(Formula term) {
  scan(term);
  drain();
}

void Grounding::drain() {
  while (!pending_.empty()) {
    for (const Formula fact : std::exchange(pending_, {})) split(fact);
  }
}

bool Grounding::is_known(Formula formula) const {
  const auto is_stated = [&](Formula part) { return known_.contains(part); };
  return is_stated(formula) ||
         (formula.op() == smt::Op::And && std::ranges::all_of(formula.operands(), is_stated));
}

// What holds outright is worth finding, since only that can narrow a term's width.
void Grounding::split(Formula fact) {
  using enum smt::Op;
  if (fact.op() == True || !known_.insert(fact).second) return;
  const bool truth = fact.op() != Not;
  const Formula core = truth ? fact : !fact;
  const Formulas parts = core.operands();
  if (core.op() == (truth ? And : Or)) {
    for (const Formula part : parts) pending_.push_back(truth ? part : !part);
  } else if (core.op() == Implies && !truth) {
    pending_.insert(pending_.end(), {parts[0], !parts[1]});
  } else if (core.op() == Implies && is_known(parts[0])) {
    pending_.push_back(parts[1]);
  } else if (core.op() == Implies && is_known(!parts[0])) {
    return;
  } else if (fact.op() == Equal && parts[0].sort() == smt::kBool &&
             (is_known(parts[0]) || is_known(!parts[0]))) {
    pending_.push_back(is_known(parts[0]) ? parts[1] : !parts[1]);
  } else {
    facts_.push_back(fact);
    scan(fact);
  }
}

void Grounding::scan(Formula root) {
  using enum smt::Op;
  std::vector<std::pair<Formula, bool>> open;
  const auto visit = [&](Formula part, bool truth) {
    if (scanned_.emplace(part, truth).second) open.emplace_back(part, truth);
  };
  visit(root, true);
  while (!open.empty()) {
    const auto [part, truth] = open.back();
    open.pop_back();
    if (is_quantifier(part)) {
      note_quantifier(part, truth);
      continue;
    }
    if (generations_.try_emplace(part, generation_).second) note(part);
    const Formulas operands = part.operands();
    for (std::size_t at = 0; at < operands.size(); ++at) {
      const bool flips = part.op() == Not || (part.op() == Implies && at == 0);
      if (!flips) visit(operands[at], truth);
      if (flips || !is_one_of(part.op(), And, Or, Implies)) visit(operands[at], !truth);
    }
  }
}

void Grounding::note(Formula part) {
  const Formulas operands = part.operands();
  if (is_application(part)) terms_.add(part);
  if (part.op() == smt::Op::Equal) {
    const bool names_a_term = operands[0].op() == smt::Op::Apply &&
                              operands[0].operands().empty() && operands[0].sort() == smt::kInt &&
                              known_.contains(part);
    if (names_a_term || !is_scalar(operands[0])) terms_.liken(operands[0], operands[1]);
  }
  if (part.op() == smt::Op::Ite && !is_scalar(part)) {
    pending_.push_back(ite(operands[0], equal(part, operands[1]), equal(part, operands[2])));
  }
  if (is_one_of(part.op(), smt::Op::Equal, smt::Op::Test)) note_data(part);
}

// What a solver with datatypes would know.
void Grounding::note_data(Formula part) {
  const Formulas operands = part.operands();
  smt::Formulas& store = part.store();
  const auto constructors = store.sort(operands[0].sort()).constructors;
  if (constructors.empty() || constructors.size() > kMostConstructorsCompared) return;
  const auto is_built = [](Formula value) { return value.op() == smt::Op::Construct; };
  if (part.op() == smt::Op::Test) {
    const std::uint32_t own = store.node(part).first;
    if (is_built(operands[0])) {
      pending_.push_back(store.node(operands[0]).first == own ? part : !part);
      return;
    }
    smt::Exprs others;
    for (std::uint32_t other = 0; other < constructors.size(); ++other) {
      if (other != own) others.push_back(operands[0].has_constructor(other));
    }
    pending_.push_back(equal(!part, part.with(store.disjunction(others))));
    return;
  }
  const auto built = std::ranges::find_if(operands, is_built);
  if (built == operands.end() && (constructors.size() > 1 || instances_++ > kMostInstances)) return;
  const std::uint32_t constructor = built == operands.end() ? 0 : store.node(*built).first;
  smt::Exprs alike{operands[0].has_constructor(constructor),
                   operands[1].has_constructor(constructor)};
  for (std::uint32_t field = 0; field < constructors[constructor].size(); ++field) {
    alike.push_back(
        equal(operands[0].field(constructor, field), operands[1].field(constructor, field)));
  }
  pending_.push_back(equal(part, part.with(store.conjunction(alike))));
}

void Grounding::note_quantifier(Formula quantifier, bool truth) {
  const Formulas parts = quantifier.operands();
  const auto triggers_start = parts.begin() + quantifier.store().node(quantifier).first;
  Universal universal{.premise = truth ? quantifier : !quantifier,
                      .variables = {parts.begin(), triggers_start},
                      .body = truth ? parts.back() : !parts.back()};
  if (truth == (quantifier.op() == smt::Op::Forall)) {
    for (auto trigger = triggers_start; trigger + 1 != parts.end(); ++trigger) {
      universal.triggers.push_back(trigger->operands());
    }
    return add_universal(std::move(universal));
  }
  Bindings witnesses;
  for (const Formula variable : universal.variables) {
    const Formula witness = variable.with(variable.store().constant(variable.sort(), ""));
    witnesses.emplace(variable, witness);
    if (witness.sort() == smt::kInt) witnesses_.push_back(witness);
  }
  pending_.push_back(implies(universal.premise, substitute(universal.body, witnesses)));
}

void Grounding::add_universal(Universal universal) {
  universal.is_written = universal.triggers.empty();
  if (universal.is_written) {
    universal.triggers = infer_triggers(universal.variables, universal.body, functions_);
  }
  universal.feeds_itself =
      universal.is_written || defines_recursively(universal.triggers.front(), universal.body);
  universals_.push_back(std::move(universal));
}

void Grounding::instantiate() {
  for (std::size_t round = 0; round < kMostRounds; ++round) {
    std::vector<Instance> found;
    for (Universal& universal : universals_) find_instances(universal, found);
    if (found.empty()) return;
    for (const Instance& instance : found) {
      generation_ = instance.generation;
      assume(instance.formula);
    }
  }
}

void Grounding::find_instances(Universal& universal, std::vector<Instance>& found) {
  const auto add = [&](const Bindings& bindings, const Formulas& matched) {
    if (bindings.size() != universal.variables.size() || instances_ >= kMostInstances ||
        (universal.feeds_itself && universal.used.size() >= kMostInstancesOfOne)) {
      return;
    }
    std::uint32_t generation = 0;
    for (const Formula term : matched) generation = std::max(generation, generations_.at(term));
    // A recursion that counts down from a literal ends by itself.
    const bool counts = !universal.is_written && std::ranges::any_of(bindings, [&](auto binding) {
      return universal.body.store().op(binding.second) == smt::Op::Number;
    });
    if (universal.feeds_itself && !counts && ++generation > kMostGenerations) return;
    if (!universal.used.insert(bindings).second) return;
    ++instances_;
    found.push_back({implies(universal.premise, substitute(universal.body, bindings)), generation});
  };
  for (const Formulas& trigger : universal.triggers) terms_.match(trigger, add);

  // A claim about each bit of a word reads no sequence, so it has little to be matched by.
  const Formula variable = universal.variables.front();
  if (!universal.is_written || universal.variables.size() > 1 || variable.sort() != smt::kInt)
    return;
  const bool reads = std::ranges::any_of(universal.triggers, [](const Formulas& trigger) {
    return !std::ranges::all_of(trigger.front().operands(), is_scalar);
  });
  if (!reads) {
    for (const Formula value : few_values(variable, universal.body)) add({{variable, value}}, {});
  }
  for (std::size_t at = 0; at < std::min(witnesses_.size(), kMostWitnessesTried); ++at) {
    add({{variable, witnesses_[at]}}, {});
  }
}

}  // namespace b17::goals::bit_vectors
