#include "diagnosis/loop_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <optional>
#include <unordered_map>

#include "b17/kit/loop_view.hpp"
#include "b17/support/text.hpp"
#include "diagnosis/data_flow.hpp"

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
  const auto ends_a_name = [](unsigned char c) {
    return std::isalnum(c) == 0 && c != '_' && c != '-';
  };
  std::ranges::replace_if(spaced, ends_a_name, ' ');
  return std::ranges::count(split(spaced, ' '), word) != 0;
}

// One variable in one loop that writes it.
class LoopVariable {
 public:
  LoopVariable(const invariants::LoopView& loop, const Variable& variable)
      : loop_(loop), variable_(variable) {}

  bool is_named_in(Term term) const {
    return any_below(term, [this](Term each) { return is_it(each); });
  }

  bool is_under_predicate() const {
    return any_invariant(
        [this](Term term) { return term.kind() == Kind::Apply && is_named_in(term); });
  }

  // The loop only writes elements, and no invariant speaks of the length.
  std::optional<LoopHint> lost_length() const {
    const auto is_length = [this](Term term) {
      return term.kind() == Kind::Len && is_it(view::Unary(term).operand);
    };
    const auto pins_length = [&](Term term) {
      return term.kind() == Kind::Equal && std::ranges::any_of(term.operands(), is_length);
    };
    const bool keeps_length = std::ranges::all_of(loop_.writes_to(variable_), [](Term write) {
      return describe(write.kind()).writes == Writes::Element;
    });
    if (!variable_.type.is_sequence() || !keeps_length || any_invariant(pins_length)) return {};
    const build::Node length = invariants::declared_length(variable_);
    const build::Node blank = build::variable("...");
    return hint("the length of", Kind::Equal, build::length(name()), length ? length : blank);
  }

  // The loop only counts it up, or only down, and no invariant bounds it from where it starts.
  std::optional<LoopHint> lost_bound() const {
    const Term start = invariants::declared_value(variable_);
    const bool up = counts_by(Kind::Add);
    if (!start || !is_steady(start) || (!up && !counts_by(Kind::Subtract))) return {};
    if (any_invariant([&](Term term) { return bounds_it(term, up); })) return {};
    if (up) return hint("the lower bound of", Kind::LessEqual, build::copy(start), name());
    return hint("the upper bound of", Kind::LessEqual, name(), build::copy(start));
  }

 private:
  build::Node name() const { return build::variable(variable_.name); }
  bool is_it(Term term) const { return loop_.names(term, variable_); }

  bool any_invariant(const TermTest& test) const {
    return std::ranges::any_of(loop_.parts().invariants,
                               [&](Term invariant) { return any_below(invariant, test); });
  }

  bool counts_by(Kind operation) const {
    return std::ranges::all_of(loop_.writes_to(variable_), [&](Term write) {
      const Term amount = loop_.amount_of(write, operation);
      return amount && amount.kind() == Kind::Integer && !amount.text().starts_with('-');
    });
  }

  bool bounds_it(Term term, bool from_below) const {
    const Kind kind = term.kind();
    const bool rising = is_one_of(kind, Kind::Less, Kind::LessEqual);
    if (!rising && !is_one_of(kind, Kind::Equal, Kind::Greater, Kind::GreaterEqual)) return false;
    const auto [left, right] = view::Binary(term);
    if (kind == Kind::Equal) return is_it(left) || is_it(right);
    return is_named_in(rising == from_below ? right : left);
  }

  bool is_steady(Term value) const {
    return !any_below(value, [this](Term term) {
      return term.kind() == Kind::Variable && loop_.module().variable(term).is_mutable;
    });
  }

  LoopHint hint(std::string_view what, Kind relation, const build::Node& left,
                const build::Node& right) const {
    const build::Node invariant =
        build::unary(Kind::Invariant, build::binary(relation, left, right));
    return {fmt::format("the loop at line {} forgets {} `{}`", loop_.statement().position().line,
                        what, variable_.name),
            fmt::format("try `{}`", print(invariant))};
  }

  const invariants::LoopView& loop_;
  const Variable& variable_;
};

bool has_invariant(const Module& module, const Forgotten& each) {
  return is_loop(each.loop.kind()) &&
         std::ranges::any_of(Loop(each.loop).invariants, [&](Term invariant) {
           return variables_in(module, invariant).contains(each.variable);
         });
}

}  // namespace

LoopHint loop_hint(const Module& module, const GoalSite& site,
                   const std::vector<Forgotten>& forgotten, std::string_view claim) {
  std::unordered_map<Term, invariants::LoopView> loops;
  const auto in_loop = [&](const Forgotten& each) {
    return LoopVariable(loops.try_emplace(each.loop, module, *site.item, each.loop).first->second,
                        *each.variable);
  };
  std::vector<Forgotten> needed;
  for (const Forgotten& each : forgotten) {
    const bool is_returned =
        site.node.kind() == Kind::Return && variables_in(module, site.node).contains(each.variable);
    if (is_returned || has_word(claim, each.variable->name)) needed.push_back(each);
  }
  const bool is_guess = needed.empty();
  if (is_guess) needed = forgotten;
  for (const Forgotten& each : needed) {
    // Where these two are inferred, they have been tried.
    if (has_feature(each.loop.tree().subset(), Feature::Inference)) break;
    const LoopVariable variable = in_loop(each);
    // The predicate may well say it, and nothing ties this variable to the goal.
    if (is_guess && variable.is_under_predicate()) continue;
    if (auto hint = variable.lost_length()) return *hint;
    if (auto hint = variable.lost_bound()) return *hint;
  }
  for (const Forgotten& each : needed) {
    if (has_invariant(module, each)) continue;
    return {.note = fmt::format("the loop at line {} forgets `{}`, which no invariant mentions",
                                each.loop.position().line, each.variable->name),
            .lacks_invariant = true};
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
