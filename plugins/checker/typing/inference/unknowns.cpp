#include "typing/inference/unknowns.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace b17::checker {
namespace {

constexpr std::size_t kLeastSteps = 50'000;
constexpr std::size_t kStepsPerTerm = 100;

}  // namespace

Unknowns::Unknowns(Context& context, std::size_t terms)
    : context_(context), budget_(kLeastSteps + (kStepsPerTerm * terms)) {}

Type Unknowns::fresh(Mode mode, bool concrete) {
  const Type type(&nodes_.emplace_back(
      Type::Node{.kind = TypeKind::Open, .parameter_index = unknowns_.size()}));
  unknowns_.push_back({.self = type, .mode = mode, .concrete = concrete || mode == Mode::Runtime});
  return type;
}

Type Unknowns::fresh_literal(Mode mode) {
  const Type type = fresh(mode);
  state(type).integer = state(type).literal = true;
  return type;
}

Type Unknowns::fresh_part(Type whole) {
  const Unknown& outer = state(find(whole));
  const Type part = fresh(outer.mode, outer.concrete);
  state(part).named = outer.named;
  return part;
}

Type Unknowns::make(TypeKind kind, std::vector<Type> arguments) {
  return build({.kind = kind, .arguments = std::move(arguments)});
}

Type Unknowns::instance(const DataType& data, std::vector<Type> arguments) {
  return build({.kind = TypeKind::Data, .arguments = std::move(arguments), .data = &data});
}

Type Unknowns::substitute(Type type, const std::vector<Type>& arguments) {
  if (type.kind() == TypeKind::Parameter) return arguments[type.parameter_index()];
  if (arguments.empty() || type.arguments().empty()) return type;
  Type::Node node = *type.node();
  for (Type& part : node.arguments) part = substitute(part, arguments);
  return build(std::move(node));
}

Type Unknowns::build(Type::Node node) {
  for (Type& part : node.arguments) part = find(part);
  if (std::ranges::any_of(node.arguments, is_invalid)) return context_.rules.invalid();
  if (std::ranges::all_of(node.arguments, [&](Type part) { return is_closed(part); })) {
    const Type type = context_.rules.rebuild(Type(&node), node.arguments);
    return spend(context_.facts.depth(type)) ? type : context_.rules.invalid();
  }
  return *open_.emplace(&nodes_.emplace_back(std::move(node))).first;
}

Type Unknowns::find(Type type) {
  Type root = type;
  while (is_open(root) && state(root).bound) root = state(root).bound;
  while (type != root) type = std::exchange(state(type).bound, root);
  return root;
}

bool Unknowns::is_shapeless(Type type) {
  type = find(type);
  return is_open(type) && !state(type).integer;
}

bool Unknowns::is_integer(Type type) {
  type = find(type);
  return is_open(type) ? state(type).integer : type.is_integer();
}

bool Unknowns::is_loose(Type type) {
  type = find(type);
  return is_open(type) && state(type).integer && !state(type).named && !state(type).has_lower;
}

bool Unknowns::spend(std::size_t depth) {
  exhausted_ = exhausted_ || depth > kDeepestType || budget_-- == 0;
  return !exhausted_;
}

bool Unknowns::occurs(Type unknown, Type type, std::unordered_set<Type>& seen, std::size_t depth) {
  type = find(type);
  if (type == unknown) return true;
  if (is_closed(type) || !seen.insert(type).second) return false;
  return !spend(depth) || std::ranges::any_of(type.arguments(), [&](Type part) {
    return occurs(unknown, part, seen, depth + 1);
  });
}

void Unknowns::bind(Type unknown, Type type) {
  if (is_open(type)) return merge(unknown, type);
  if (std::unordered_set<Type> seen; occurs(unknown, type, seen, 0)) return;
  state(unknown).bound = type;
  if (state(unknown).named) name(type);
  wake(state(unknown));
}

void Unknowns::merge(Type from, Type into) {
  Unknown& source = state(from);
  Unknown& target = state(into);
  source.bound = into;
  if (source.mode == Mode::Runtime) target.mode = Mode::Runtime;
  if (!target.preferred && source.mode == target.mode) target.preferred = source.preferred;
  for (bool Unknown::* flag :
       {&Unknown::concrete, &Unknown::integer, &Unknown::literal, &Unknown::sized, &Unknown::named,
        &Unknown::roomy, &Unknown::has_lower, &Unknown::has_upper}) {
    target.*flag = target.*flag || source.*flag;
  }
  if (source.waiting.size() > target.waiting.size()) std::swap(source.waiting, target.waiting);
  std::ranges::move(std::exchange(source.waiting, {}), std::back_inserter(target.waiting));
  if (target.integer) wake(target);
}

void Unknowns::make_integer(Type type) {
  if (!is_shapeless(type)) return;
  Unknown& unknown = state(find(type));
  unknown.integer = true;
  wake(unknown);
}

// One action may wake others, so they form a queue and don't nest.
void Unknowns::wake(Unknown& unknown) {
  std::ranges::move(std::exchange(unknown.waiting, {}), std::back_inserter(woken_));
  if (std::exchange(waking_, true)) return;
  for (; !woken_.empty(); woken_.pop_front()) woken_.front()();
  waking_ = false;
}

void Unknowns::when_shaped(Type type, std::function<void()> action) {
  if (!is_shapeless(type)) return action();
  state(find(type)).waiting.push_back(std::move(action));
}

void Unknowns::name(Type type, std::size_t depth) {
  type = find(type);
  if (is_open(type)) {
    if (is_loose(type)) state(type).roomy = true;
    state(type).named = true;
  } else if (!is_closed(type) && named_.insert(type).second && spend(depth)) {
    for (const Type part : type.arguments()) name(part, depth + 1);
  }
}

void Unknowns::require_sized(Type integer) {
  if (is_loose(integer)) state(find(integer)).sized = true;
  restrict(integer, sized_types(), Mode::Ghost);
}

void Unknowns::restrict(Type integer, Domain domain, Mode mode) {
  if (is_open(find(integer))) restrictions_.push_back({integer, domain, mode});
}

void Unknowns::prefer(Type integer, Type other, Mode mode) {
  integer = find(integer);
  if (!is_open(integer) || !is_integer(other)) return;
  Unknown& unknown = state(integer);
  if (unknown.mode == mode && !unknown.preferred) unknown.preferred = other;
}

}  // namespace b17::checker
