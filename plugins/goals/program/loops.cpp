// Loops: the invariants on entry, then one arbitrary pass.
#include <fmt/format.h>

#include <unordered_set>
#include <utility>

#include "program/execution.hpp"

namespace b17::goals {
namespace {

bool writes_a_place(Kind kind) {
  return kind == Kind::Set || kind == Kind::GhostSet || kind == Kind::SetIdx ||
         kind == Kind::Push || kind == Kind::Replace;
}

}  // namespace

void Execution::loop(Term term) {
  const Loop parts(term);
  const bool runtime = code_ == Mode::Runtime;

  // An invariant rests on its goal on entry, and on its goal after a pass.
  std::vector<std::uint32_t> bases;
  for (const Term invariant : parts.invariants) {
    const std::uint32_t on_entry =
        prove_clause({.family = Family::InvEntry, .node = invariant}, invariant, Mode::Ghost);
    bases.push_back(path_.basis_since(on_entry));
  }
  path_.evaluate(parts.condition, code_);

  forget_written(term, parts);
  for (std::size_t i = 0; i < bases.size(); ++i) {
    path_.assume(path_.evaluate(parts.invariants[i], Mode::Ghost), Fact::Source::Invariant,
                 parts.invariants[i], bases[i]);
  }
  const Formula condition = path_.evaluate(parts.condition, code_);
  Path::State head = path_.state();

  path_.assume(condition, Fact::Source::Condition, parts.condition);
  const Formula measure = path_.evaluate(parts.measure, Mode::Ghost);
  const std::string measure_text = print(parts.measure);
  path_.prove({.family = Family::Term,
               .node = parts.measure,
               .text = fmt::format("(<= 0 {})", measure_text),
               .runtime = runtime},
              0 <= measure);
  statements(parts.body);

  if (path_.state().reachable) {
    for (std::size_t i = 0; i < bases.size(); ++i) {
      const Term invariant = parts.invariants[i];
      const std::uint32_t kept =
          prove_clause({.family = Family::InvKeep, .node = invariant}, invariant, Mode::Assumed);
      path_.basis(bases[i]).goals.push_back(kept);
    }
    const Formula falls = path_.evaluate(parts.measure, Mode::Assumed) < measure;
    path_.prove({.family = Family::Term,
                 .node = parts.measure,
                 .clause = term,
                 .text = fmt::format("(decreases {})", measure_text),
                 .runtime = runtime},
                falls);
  }

  path_.state() = std::move(head);
  path_.assume(!condition, Fact::Source::Condition, parts.condition);
}

void Execution::forget_written(Term term, const Loop& parts) {
  std::unordered_set<const Variable*> seen;
  const auto visit = [&](Term inner) {
    if (!writes_a_place(inner.kind())) return;
    const Variable& root = module_.variable(place_root(inner[1]));
    const bool is_outer = root.declaration.span().begin < term.span().begin;
    if (!is_outer || !seen.insert(&root).second) return;
    path_.forget(root, term);
    if (path_.explains()) path_.state().forgotten.push_back({term, &root});
  };
  for (const Term body_statement : parts.body) walk(body_statement, visit);
}

}  // namespace b17::goals
