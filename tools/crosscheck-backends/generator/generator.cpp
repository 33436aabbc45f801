#include "generator.hpp"

#include <fmt/format.h>

#include <vector>

#include "b17/support/text.hpp"
#include "infix/programs.hpp"
#include "statements.hpp"

namespace b17::crosscheck_backends {
namespace {

constexpr int kBlockDepth = 2;

Slot random_slot(const Prelude& prelude, Dice& dice, bool is_parameter) {
  Type type = prelude.random_type(dice, 2);
  if (is_parameter && type.kind() == TypeKind::Vec && dice.chance(50)) {
    type = prelude.types().make(TypeKind::Slice, {type.element()});
  }
  return {.type = type, .small = type.is_integer() && dice.chance(35)};
}

Signature random_signature(const Prelude& prelude, Dice& dice, std::size_t index, bool recursive) {
  Signature signature{.name = fmt::format("p{}", index)};
  if (recursive) signature.parameters.push_back({.type = prelude.i64(), .small = true});
  for (std::size_t left = 1 + dice.below(3); left > 0; --left) {
    signature.parameters.push_back(random_slot(prelude, dice, true));
  }
  for (auto left = dice.pick<std::size_t>({0, 1, 1, 1, 2, 3}); left > 0; --left) {
    signature.results.push_back(random_slot(prelude, dice, false));
  }
  return signature;
}

// Declares the parameters.
std::string write_spec(Draft& draft, const Signature& signature, std::size_t index) {
  std::vector<std::string> parameters;
  // No two specs may have the same hash.
  std::vector<std::string> preconditions = {fmt::format("(<= 0 {})", index)};
  for (const Slot& slot : signature.parameters) {
    const std::string& name = draft.declare(slot.type, slot.bound()).name;
    parameters.push_back(binding(name, slot.type));
    if (slot.small) preconditions.push_back(is_small(name));
  }
  std::vector<std::string> results;
  std::vector<std::string> postconditions;
  for (const Slot& slot : signature.results) {
    const std::string name = draft.fresh_name();
    results.push_back(binding(name, slot.type));
    if (slot.small) postconditions.push_back(is_small(name));
    if (slot.type.is_integer() && draft.dice.chance(40) && draft.slip()) {
      postconditions.push_back(form(">", {name, "0"}));
    }
  }
  return form("spec", {signature.name, form("params", parameters), form("returns", results),
                       form("requires", preconditions),
                       postconditions.empty() ? "" : form("ensures", postconditions),
                       "(effects alloc panic io)"});
}

std::string write_def(Draft& draft, const Signature& signature,
                      const std::vector<Signature>& callees, bool recursive) {
  Statements statements(draft, signature, callees);
  const std::string measure = recursive ? form("decreases", {draft.locals().front().name}) : "";
  const std::size_t length = 2 + draft.dice.below(3);
  const std::vector<std::string> body = {statements.let(), recursive ? statements.recursion() : "",
                                         statements.sequence(length, kBlockDepth),
                                         statements.return_results()};
  return fmt::format("(def {} {} (body\n  {}))", signature.name, measure, join(body, "\n  "));
}

}  // namespace

std::string generate_module(const Prelude& prelude, std::size_t programs, std::uint64_t seed) {
  if (prelude.is_infix()) return infix::generate_module(prelude, programs, seed);
  Dice dice(seed);
  // Careful defs that call no other, so that runs stay short and a caller's proof can count.
  std::vector<Signature> callees;
  const std::vector<Signature> nobody;
  std::string items;
  for (std::size_t index = 0; index < programs; ++index) {
    const auto temper = dice.pick<Temper>(
        {Temper::Careful, Temper::OneMistake, Temper::OneMistake, Temper::Reckless});
    const bool recursive = dice.chance(12);
    const bool is_callee = temper == Temper::Careful && dice.chance(40);
    const Signature signature = random_signature(prelude, dice, index, recursive);
    Draft draft(prelude, dice, temper);
    items += write_spec(draft, signature, index) + '\n';
    items += write_def(draft, signature, is_callee ? nobody : callees, recursive) + '\n';
    if (is_callee) callees.push_back(signature);
  }
  return prelude.module_text(items);
}

}  // namespace b17::crosscheck_backends
