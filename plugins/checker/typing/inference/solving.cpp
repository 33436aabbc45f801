// Gives each unknown a type, once the whole item has been read.
#include <cstddef>
#include <utility>

#include "typing/inference/unknowns.hpp"

namespace b17::checker {

void Unknowns::solve() {
  guessing_ = true;
  // An action that this wakes may add unknowns.
  std::size_t next = 0;
  while (next < unknowns_.size()) make_integer(unknowns_[next++].self);
  for (Unknown& unknown : unknowns_) {
    if (unknown.bound) continue;
    unknown.width = widths_.add(unknown.concrete || unknown.sized ? sized_types() : Domain().set());
  }
  solve_integers(Mode::Runtime);
  solve_integers(Mode::Ghost);
}

std::size_t Unknowns::width_of(Type integer) {
  integer = find(integer);
  if (is_open(integer)) return state(integer).width;
  const auto [entry, added] = fixed_widths_.emplace(integer, 0);
  if (added) entry->second = widths_.add(only(integer));
  return entry->second;
}

void Unknowns::solve_integers(Mode mode) {
  for (const Wider& each : widenings_) {
    if (each.mode != mode) continue;
    if (!is_integer(each.left) || !is_integer(each.right) || !is_integer(each.result)) continue;
    widths_.require_wider(width_of(each.left), width_of(each.right), width_of(each.result));
  }
  // These come second, so that a literal which can't fit is itself blamed.
  for (const Restriction& each : restrictions_) {
    if (each.mode != mode || !is_open(find(each.integer))) continue;
    Unknown& unknown = state(find(each.integer));
    // `if c { byte } else { 300 }` is better an `int` than a `u16` that nobody named.
    if (unknown.has_lower && (narrowest(widths_.of(unknown.width)) & each.domain).none()) {
      unknown.roomy = true;
    }
    widths_.narrow(unknown.width, each.domain);
  }
  // An unknown that values flow into takes the least type for them, so it comes after them.
  const auto turn_of = [](const Unknown& unknown) {
    if (unknown.roomy) return 0;
    return unknown.has_lower ? 2 : 1;
  };
  for (const int turn : {0, 1, 2}) {
    for (Unknown& unknown : unknowns_) {
      if (!unknown.bound && unknown.mode == mode && turn_of(unknown) == turn) choose(unknown);
    }
  }
}

void Unknowns::choose(Unknown& unknown) {
  const bool is_least = unknown.has_lower && !unknown.roomy;
  const bool is_led_by_uses = unknown.roomy && unknown.has_upper;
  if (unknown.preferred && is_integer(unknown.preferred) && !is_least && !is_led_by_uses) {
    const Domain preferred = widths_.of(width_of(unknown.preferred));
    widths_.narrow(unknown.width, preferred);
  }
  const Domain domain = widths_.of(unknown.width);
  widths_.narrow(unknown.width, is_least ? narrowest(domain) : roomiest(domain));
}

Type Unknowns::resolve(Type type, std::size_t depth) {
  type = find(type);
  if (is_closed(type)) return type;
  if (const auto known = resolved_.find(type); known != resolved_.end()) return known->second;
  if (!spend(depth)) return context_.rules.invalid();
  if (is_open(type)) {
    return resolved_[type] = narrowest_type(context_.types, widths_.of(width_of(type)));
  }
  Type::Node node = *type.node();
  for (Type& part : node.arguments) part = resolve(part, depth + 1);
  // In ghost code an empty vector may meet a seq of anything, but no vector holds a ghost type.
  if (node.kind == TypeKind::Vec && !context_.facts.is_runtime(node.arguments.front())) {
    node.kind = TypeKind::Seq;
  }
  return resolved_[type] = build(std::move(node));
}

}  // namespace b17::checker
