// Random branches, loops and calls.
#include <fmt/format.h>

#include "b17/support/text.hpp"
#include "statements.hpp"

namespace b17::crosscheck_backends {

std::string Statements::leave() {
  const std::string exit = dice_.chance(80) ? return_results()
                                            : R"((panic "{0} \"quoted\" \\ caf)"
                                              "\u00e9\")";
  return dice_.chance(20) ? exit + " (print 0)" : exit;
}

std::vector<std::string> Statements::arms(std::size_t count, int depth,
                                          const std::function<std::string(std::size_t)>& open) {
  const Draft::Liveness before = draft_.liveness();
  Draft::Liveness after(before.size(), true);
  const std::size_t stays = dice_.below(count);
  std::vector<std::string> written;
  for (std::size_t arm = 0; arm < count; ++arm) {
    draft_.restore(before);
    const bool leaves = arm != stays && dice_.chance(30);
    written.push_back(draft_.scoped([&] {
      const std::string pattern = open(arm);
      const std::string block =
          form("block", {sequence(dice_.below(3), depth), leaves ? leave() : ""});
      return pattern.empty() ? block : form("case", {pattern, block});
    }));
    for (std::size_t i = 0; i < after.size() && !leaves; ++i) {
      after[i] = after[i] && draft_.locals()[i].live;
    }
  }
  draft_.restore(after);
  return written;
}

std::string Statements::branch(int depth) {
  const std::string condition = expressions_.condition(2);
  return form("if", {condition, join(arms(2, depth, [](std::size_t) { return ""; }), " ")});
}

Statements::Text Statements::match(int depth) {
  Local* subject = draft_.pick([&](const Local& local) {
    return arms_of(local.type) > 0 && (local.pinned == 0 || !draft_.prelude.moves(local.type));
  });
  if (subject == nullptr) return std::nullopt;
  subject->live = !draft_.prelude.moves(subject->type);
  const auto open = [&](std::size_t arm) { return expressions_.pattern(subject->type, arm); };
  return form("match", {subject->name, join(arms(arms_of(subject->type), depth, open), " ")});
}

std::vector<std::string> Statements::invariants(const std::string& counter,
                                                const std::string& end) {
  std::vector<std::string> clauses = {fmt::format("(and (<= 0 {0}) (<= {0} {1}))", counter, end)};
  if (draft_.slip()) clauses.push_back(form(dice_.chance(50) ? "<" : ">", {counter, "1"}));
  for (const Local& local : draft_.locals()) {
    if (local.is_mutable && local.bound <= kSmall) clauses.push_back(is_small(local.name));
  }
  for (std::string& clause : clauses) clause = form("invariant", {clause});
  return clauses;
}

// It always ends, whatever its measure says.
std::string Statements::loop(int depth) {
  const Local* vector =
      draft_.pick([](const Local& local) { return local.type.is_sequence() && !local.is_mutable; });
  const bool over_vector = vector != nullptr && dice_.chance(60);
  const std::string end =
      over_vector ? form("len", {vector->name}) : std::to_string(1 + dice_.below(4));
  // The generator takes it for immutable, so that nothing else writes it.
  const std::string counter =
      draft_.declare(draft_.prelude.i64(), over_vector ? kUnbounded : kSmall).name;
  const std::string clauses = join(invariants(counter, end), " ");
  const std::string measure = draft_.slip() ? counter : form("-", {end, counter});
  const std::string body = draft_.repeated([&] { return sequence(1 + dice_.below(2), depth); });
  return fmt::format(
      "(let-mut {0} i64 0) (while (< {0} {1}) {2} (decreases {3}) {4} (set {0} (+ {0} 1)))",
      counter, end, clauses, measure, body);
}

// An argument that moves or is borrowed must be a variable, which no other argument mentions.
Local& Statements::hold_argument(Type parameter, std::string& preparations) {
  const bool borrowed = parameter.kind() == TypeKind::Slice;
  const Type owned = borrowed ? draft_.prelude.vector_of(parameter.element()) : parameter;
  Local* holder = draft_.pick([&](const Local& local) {
    return (local.type == parameter || local.type == owned) && (borrowed || local.pinned == 0);
  });
  if (holder == nullptr) {
    preparations += bind(owned, expressions_.value(owned, 1), kUnbounded, false) + " ";
    holder = &draft_.locals().back();
  }
  ++holder->hidden;
  return *holder;
}

std::string Statements::call(const Signature& callee, const Text& first_argument) {
  std::string preparations;
  std::vector<Local*> holders;
  for (const Slot& slot : callee.parameters) {
    const bool held = draft_.prelude.moves(slot.type);
    holders.push_back(held ? &hold_argument(slot.type, preparations) : nullptr);
  }
  const auto arguments = draft_.siblings(holders.size(), [&](std::size_t i) {
    const Slot& slot = callee.parameters[i];
    if (holders[i] == nullptr) return i == 0 && first_argument ? *first_argument : fitting(slot);
    holders[i]->live = slot.type.kind() == TypeKind::Slice;
    return holders[i]->type == slot.type ? holders[i]->name : form("borrow", {holders[i]->name});
  });
  for (Local* holder : holders) {
    if (holder != nullptr) --holder->hidden;
  }

  const std::string call = form("call", {callee.name, join(arguments, " ")});
  if (callee.results.empty()) return preparations + call;
  const bool is_mutable = dice_.chance(50);
  std::vector<std::string> bindings;
  bindings.reserve(callee.results.size());
  for (const Slot& slot : callee.results) {
    bindings.push_back(
        binding(draft_.declare(slot.type, slot.bound(), is_mutable).name, slot.type));
  }
  return fmt::format("{}({} ({}) {})", preparations, is_mutable ? "let-mut" : "let",
                     join(bindings, " "), call);
}

std::string Statements::recursion() {
  const std::string measure = draft_.locals().front().name;
  const Draft::Liveness before = draft_.liveness();
  const std::string block = draft_.scoped([&] {
    return form("block", {call(own_, form("-", {measure, "1"})), sequence(1, 0), return_results()});
  });
  draft_.restore(before);
  const int floor = draft_.slip() ? -2 : 0;
  return fmt::format("(if (and (> {0} {1}) (< {0} 8)) {2} (block))", measure, floor, block);
}

}  // namespace b17::crosscheck_backends
