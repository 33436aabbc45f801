#include "diagnosis/loop_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "b17/support/text.hpp"

namespace b17::verifier {
namespace {

using TermTest = std::function<bool(Term)>;

bool any_below(Term term, const TermTest& test) {
  bool found = false;
  walk(term, [&](Term each) { found = found || test(each); });
  return found;
}

bool has_word(std::string_view text, std::string_view word) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](char c) { return c == '(' || c == ')'; }, ' ');
  return std::ranges::count(split(spaced, ' '), word) != 0;
}

// One variable in one loop that writes it.
class LoopVariable {
 public:
  LoopVariable(const Module& module, const Forgotten& forgotten)
      : module_(module), loop_(forgotten.loop), variable_(*forgotten.variable) {}

  bool is_named_in(Term term) const {
    return any_below(term, [this](Term each) { return is_it(each); });
  }

  bool has_invariant() const {
    return any_invariant([this](Term term) { return is_it(term); });
  }

  bool is_under_predicate() const {
    return any_invariant(
        [this](Term term) { return term.kind() == Kind::Apply && is_named_in(term); });
  }

  // The loop only writes elements, and no invariant speaks of the length.
  std::optional<LoopHint> lost_length() const {
    const auto is_length = [this](Term term) { return term.kind() == Kind::Len && is_it(term[1]); };
    const auto pins_length = [&](Term term) {
      return term.kind() == Kind::Equal && (is_length(term[1]) || is_length(term[2]));
    };
    const bool keeps_length = all_writes([](Term write) { return write.kind() == Kind::SetIdx; });
    if (!variable_.type.is_sequence() || !keeps_length || any_invariant(pins_length)) return {};
    std::string length = "...";
    if (const Term start = initial_value(); start && start.kind() == Kind::SeqBuild) {
      length = print(start[1]);
    } else if (start && start.kind() == Kind::Variable) {
      length = fmt::format("(len {})", start.text());
    }
    return hint("the length of", fmt::format("(== (len {}) {})", variable_.name, length));
  }

  // The loop only counts it up, or only down, and no invariant bounds it from where it starts.
  std::optional<LoopHint> lost_bound() const {
    const Term start = initial_value();
    const bool up = counts_by(Kind::Add);
    if (!start || !is_steady(start) || (!up && !counts_by(Kind::Subtract))) return {};
    if (any_invariant([&](Term term) { return bounds_it(term, up); })) return {};
    if (up)
      return hint("the lower bound of", fmt::format("(<= {} {})", print(start), variable_.name));
    return hint("the upper bound of", fmt::format("(<= {} {})", variable_.name, print(start)));
  }

 private:
  bool is_it(Term term) const {
    return term.kind() == Kind::Variable && module_.meaning(term).variable == &variable_;
  }

  bool any_invariant(const TermTest& test) const {
    return std::ranges::any_of(Loop(loop_).invariants,
                               [&](Term invariant) { return any_below(invariant, test); });
  }

  bool all_writes(const TermTest& test) const {
    return !any_below(loop_, [&](Term term) {
      const Kind kind = term.kind();
      const bool writes = kind == Kind::Set || kind == Kind::GhostSet || kind == Kind::SetIdx ||
                          kind == Kind::Push || kind == Kind::Replace;
      return writes && is_it(place_root(term[1])) && !test(term);
    });
  }

  bool counts_by(Kind operation) const {
    return all_writes([&](Term write) {
      const Term value = write.back();
      return value.kind() == operation && is_it(value[1]) && value[2].kind() == Kind::Integer &&
             !value[2].text().starts_with('-');
    });
  }

  bool bounds_it(Term term, bool from_below) const {
    const Kind kind = term.kind();
    if (kind == Kind::Equal) return is_it(term[1]) || is_it(term[2]);
    const bool rising = kind == Kind::Less || kind == Kind::LessEqual;
    if (!rising && kind != Kind::Greater && kind != Kind::GreaterEqual) return false;
    return is_named_in(term[rising == from_below ? 2 : 1]);
  }

  bool is_steady(Term value) const {
    return !any_below(value, [this](Term term) {
      return term.kind() == Kind::Variable && module_.variable(term).is_mutable;
    });
  }

  Term initial_value() const {
    const Term binding = variable_.declaration.parent();
    const bool is_let = binding.kind() == Kind::LetMut || binding.kind() == Kind::GhostLetMut;
    return is_let ? binding.back() : Term();
  }

  LoopHint hint(std::string_view what, const std::string& invariant) const {
    return {fmt::format("the loop at line {} forgets {} `{}`", loop_.position().line, what,
                        variable_.name),
            fmt::format("try `(invariant {})`", invariant)};
  }

  const Module& module_;
  Term loop_;
  const Variable& variable_;
};

}  // namespace

LoopHint loop_hint(const Module& module, const GoalSite& site,
                   const std::vector<Forgotten>& forgotten, std::string_view claim) {
  std::vector<Forgotten> needed;
  for (const Forgotten& each : forgotten) {
    const bool is_returned =
        site.node.kind() == Kind::Return && LoopVariable(module, each).is_named_in(site.node);
    if (is_returned || has_word(claim, each.variable->name)) needed.push_back(each);
  }
  const bool is_guess = needed.empty();
  if (is_guess) needed = forgotten;
  for (const Forgotten& each : needed) {
    const LoopVariable variable(module, each);
    // The predicate may well say it, and nothing ties this variable to the goal.
    if (is_guess && variable.is_under_predicate()) continue;
    if (auto hint = variable.lost_length()) return *hint;
    if (auto hint = variable.lost_bound()) return *hint;
  }
  for (const Forgotten& each : needed) {
    if (LoopVariable(module, each).has_invariant()) continue;
    return {fmt::format("the loop at line {} forgets `{}`, which no invariant mentions",
                        each.loop.position().line, each.variable->name)};
  }
  if (needed.empty()) return {};
  std::vector<std::string> names;
  for (const Forgotten& each : needed) {
    if (each.loop == needed.back().loop) names.emplace_back(each.variable->name);
  }
  return {fmt::format("the loop at line {} forgets all about `{}` but its invariants",
                      needed.back().loop.position().line, join(names, "`, `"))};
}

}  // namespace b17::verifier
