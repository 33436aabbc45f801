#include "specimens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "b17/kit/variants.hpp"
#include "plain_draws.hpp"

namespace b17::inputs {
namespace {

constexpr std::size_t kMostSpecimens = 32;
constexpr std::size_t kMostCalls = 128;
constexpr std::size_t kMostOpaqueTypes = 8;

// A function that gives a value of the type, or changes one in place, at that type's instance.
struct Operation {
  const Item* function = nullptr;
  std::vector<Type> parameters;
  std::vector<Type> results;
  std::optional<std::size_t> changed;  // its one `&mut` parameter
};

// The arguments for a function's type parameters that make `pattern` the type, if that fixes all.
std::optional<std::vector<Type>> instance_of(const Item& function, Type pattern, Type type) {
  if (pattern.kind() != TypeKind::Data || &pattern.data() != &type.data()) return std::nullopt;
  std::vector<Type> instance(function.data.parameters.size());
  for (std::size_t at = 0; at < pattern.arguments().size(); ++at) {
    const Type argument = pattern.arguments()[at];
    if (argument.kind() != TypeKind::Parameter) return std::nullopt;
    // Any type that is drawn meets the other bounds.
    const bool must_copy = function.data.bounds[argument.parameter_index()].contains(Bound::Copy);
    if (must_copy && !type.arguments()[at].is_scalar()) return std::nullopt;
    instance[argument.parameter_index()] = type.arguments()[at];
  }
  return std::ranges::count(instance, Type()) == 0 ? std::optional(instance) : std::nullopt;
}

std::optional<Operation> as_operation(const Module& module, const Item& function, Type type) {
  if (!function.def || !function.is_public || touches_outside(module, function)) return {};
  Operation operation{.function = &function};
  for (const Variable* parameter : function.parameters) {
    if (parameter->holding != Holding::Lent) continue;
    if (operation.changed) return std::nullopt;
    operation.changed = parameter->slot;
  }
  if (!operation.changed && function.results.size() != 1) return std::nullopt;
  const Variable* subject =
      operation.changed ? function.parameters[*operation.changed] : function.results.front();
  const auto instance = instance_of(function, subject->type, type);
  if (!instance) return std::nullopt;
  for (const Variable* each : function.parameters) {
    operation.parameters.push_back(module.types().substitute(each->type, *instance));
  }
  for (const Variable* each : function.results) {
    operation.results.push_back(module.types().substitute(each->type, *instance));
  }
  return operation;
}

// Only one instance of a generic function runs, so a probe calls it at this one, and returns the
// value that it gave or changed.
void add_probe(const Operation& operation, Type type, const std::string& name,
               build::Nodes& items) {
  const auto named = [&](std::string_view role, std::size_t at) {
    return fmt::format("{}_{}{}", name, role, at);
  };
  build::Contract contract;
  build::Nodes arguments;
  for (std::size_t at = 0; at < operation.parameters.size(); ++at) {
    build::Node written = build::type(operation.parameters[at]);
    build::Node argument = build::variable(named("in", at));
    if (at == operation.changed) {
      written = build::unary(Kind::RefMutType, std::move(written));
      argument = build::unary(Kind::Lend, std::move(argument));
    }
    contract.parameters.push_back(build::binding(named("in", at), std::move(written)));
    arguments.push_back(std::move(argument));
  }
  build::Nodes bindings;
  for (const Type result : operation.results) {
    bindings.push_back(build::binding(named("out", bindings.size()), build::type(result)));
  }
  build::Nodes body{build::call(operation.function->name, arguments, bindings)};
  build::Nodes results;
  if (!operation.changed) {
    results.push_back(build::binding(named("made", 0), build::type(type)));
    body.push_back(build::unary(Kind::Return, build::variable(named("out", 0))));
  }
  const Effects all{.alloc = true,
                    .panic = true,
                    .io = operation.function->effects.io,
                    .diverge = operation.function->effects.diverge};
  items.push_back(build::spec(name, std::move(contract), std::move(results), all));
  items.push_back(build::def(name, std::move(body)));
}

std::optional<Value> outcome_of(Program& program, const Item& probe, const Values& arguments) {
  try {
    // Checked, so that a call which breaks its `requires` gives nothing.
    const Trace trace = program.run(probe, arguments, {.check = true, .max_steps = 50'000});
    if (trace.outcome == Outcome::Ok) return trace.results.back();
  } catch (const UsageError&) {
    return std::nullopt;  // it reached a spec with no def
  }
  return std::nullopt;
}

void make_by_calls(Pipeline& pipeline, const Module& module, Type type, PlainDraws& draws,
                   TypeFacts& facts) {
  std::vector<Operation> operations;
  build::Nodes items;
  const std::string name = probe_name(module);
  for (const Item& function : module.items()) {
    if (function.module != module.item_of(type.data()).module) continue;
    if (auto operation = as_operation(module, function, type)) {
      add_probe(*operation, type, fmt::format("{}_{}", name, operations.size()), items);
      operations.push_back(std::move(*operation));
    }
  }
  const ModulePtr probes =
      items.empty() ? nullptr : check_with_items(pipeline, module, items).module;
  if (!probes) return;
  const auto program = pipeline.get<Evaluator>().load(probes);
  const Values& made = facts.specimens(type);
  for (std::size_t call = 0; call < kMostCalls && made.size() < kMostSpecimens; ++call) {
    const std::size_t chosen = call % operations.size();
    const Operation& operation = operations[chosen];
    if (made.empty() && std::ranges::count(operation.parameters, type) > 0) continue;
    // A parameter of the type is drawn from those made so far, so they grow.
    const auto value = outcome_of(*program, *probes->find(fmt::format("{}_{}", name, chosen)),
                                  draws.next(operation.parameters));
    if (value && std::ranges::count(made, *value) == 0) facts.add_specimen(type, *value);
  }
}

// Inner ones first, since making a map of heaps takes heaps.
void find_sealed(const Module& module, Type type, TypeFacts& facts, std::unordered_set<Type>& seen,
                 std::vector<Type>& found) {
  if (!seen.insert(type).second || seen.size() > kMaxDepth) return;
  for (const Type argument : type.arguments()) find_sealed(module, argument, facts, seen, found);
  if (type.kind() != TypeKind::Data) return;
  const Item& item = module.item_of(type.data());
  if ((item.is_opaque && item.origin != Origin::Own) || io_name(item) == "FakeWriter") {
    return found.push_back(type);
  }
  for (std::size_t at = 0; at < type.data().constructors.size(); ++at) {
    for (const Type field : std::vector(facts.fields(type, at))) {
      find_sealed(module, field, facts, seen, found);
    }
  }
}

}  // namespace

void collect_specimens(Pipeline& pipeline, const Module& module, const Requirements& requirements,
                       std::uint64_t seed, TypeFacts& facts) {
  if (module.subset() != Subset::Two) return;
  std::unordered_set<Type> seen;
  std::vector<Type> sealed;
  for (const Type type : requirements.types()) find_sealed(module, type, facts, seen, sealed);
  sealed.resize(std::min(sealed.size(), kMostOpaqueTypes));
  PlainDraws draws(facts, requirements.constants(), seed);
  for (const Type type : sealed) {
    if (module.item_of(type.data()).is_opaque) {
      make_by_calls(pipeline, module, type, draws, facts);
      continue;
    }
    const auto add_writer = [&](Values bytes, bool is_full) {
      const Values fields{Value::sequence(std::move(bytes)), Value::boolean(is_full)};
      facts.add_specimen(type, TypeFacts::construct(type, 0, fields));
    };
    for (const bool is_full : {false, false, true}) add_writer({}, is_full);
    add_writer({integer_value('x')}, false);
  }
}

}  // namespace b17::inputs
