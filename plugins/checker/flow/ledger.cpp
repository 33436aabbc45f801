#include "flow/ledger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <span>
#include <utility>

#include "b17/kit/spelling.hpp"

namespace b17::checker::flow {
namespace {

// Whether two uses lie in different operands of one call, tuple or `return`.
bool are_operands_together(Term first, Term second) {
  Term common = first;
  while (common && !is_within(second, common)) common = common.parent();
  return common && is_one_of(common.kind(), Kind::Call, Kind::Apply, Kind::Tuple, Kind::Return);
}

bool is_subject(Term term) {
  return is_one_of(term.parent().kind(), Kind::Match, Kind::MatchStmt, Kind::Unpack);
}

bool is_exit(Term term) { return is_one_of(term.kind(), Kind::Return, Kind::Try, Kind::Body); }

}  // namespace

Splice cloning(Term term) {
  return replacing(term, is_infix(term) ? fmt::format("clone({})", show(term))
                                        : fmt::format("(clone-of {})", show(term)));
}

void Ledger::use(const Variable& variable, Term site) {
  if (const Term moved_at = moves_.moved_at(variable)) {
    return blame(variable, moved_at, site, false);
  }
  for (OpenLoop& loop : std::views::reverse(loops_)) {
    if (moves_.assigned_at(variable) > loop.start) break;
    if (!loop.inherited.emplace(&variable, site).second) break;
  }
}

void Ledger::move(const Variable& variable, Term site) {
  const Path whole(variable);
  if (forbid_held(whole, site, "moves")) return;
  spoil_parts(whole, site);
  moves_.move(variable, site);
}

void Ledger::write(const Path& path, Term site) {
  forbid_held(path, site, "is written");
  spoil_parts(path, site);
}

void Ledger::leave(Term exit) {
  for (const Variable* parameter : item_.parameters) {
    if (parameter->holding == Holding::Lent) use(*parameter, exit);
  }
}

void Ledger::borrow(const Variable& part, Source source) {
  if (source.path) {
    source.path = source.path->borrowed();
    const Variable* root = &source.path->root();
    parts_by_root_[root].push_back(&part);
    borrow_order_.push_back(root);
  }
  sources_.insert_or_assign(&part, std::move(source));
  moves_.assign(part);
}

const Variable& Ledger::borrow_for_loop(Term loop, Source source) {
  const auto slot = static_cast<std::uint32_t>(item_.variables.size() + loop_holds_.size());
  const Variable& hold = loop_holds_.emplace_back(Variable{.declaration = loop, .slot = slot});
  borrow(hold, std::move(source));
  return hold;
}

const Source* Ledger::source_of(const Variable& part) const {
  const auto found = sources_.find(&part);
  return found == sources_.end() ? nullptr : &found->second;
}

void Ledger::end_borrows(std::size_t from) {
  for (; borrow_order_.size() > from; borrow_order_.pop_back()) {
    parts_by_root_[borrow_order_.back()].pop_back();
  }
}

void Ledger::spoil_parts(const Path& path, Term site) {
  const auto parts = parts_by_root_.find(&path.root());
  if (parts == parts_by_root_.end()) return;
  for (const Variable* part : parts->second) {
    const std::optional<Path>& source = sources_.at(part).path;
    if (source && source->overlaps(path)) moves_.move(*part, site);
  }
}

void Ledger::hold(const Path& path, Term operand, bool is_lent) {
  if (is_lent) forbid_held(path, operand, "is lent to be written");
  holds_.push_back({path, operand, is_lent});
}

void Ledger::release(std::size_t from) {
  holds_.erase(holds_.begin() + static_cast<std::ptrdiff_t>(from), holds_.end());
}

void Ledger::call(std::size_t from) {
  std::vector<const Hold*> lent;
  for (const Hold& each : std::span(holds_).subspan(from)) {
    if (each.is_lent) {
      lent.push_back(&each);
      continue;
    }
    const auto rival = std::ranges::find_if(
        lent, [&](const Hold* earlier) { return earlier->path.overlaps(each.path); });
    if (rival == lent.end()) continue;
    context_.reporter.error(each.operand, kAliased,
                            fmt::format("{} is borrowed while the same call is lent {} to write",
                                        quoted(each.operand), quoted((*rival)->operand)),
                            "bind a copy or a clone of it with a `let` first, and pass that");
  }
  for (const Hold* each : lent) spoil_parts(each->path, each->operand);
  release(from);
}

bool Ledger::forbid_held(const Path& path, Term site, std::string_view verb) {
  const auto rival =
      std::ranges::find_if(holds_, [&](const Hold& each) { return each.path.overlaps(path); });
  if (rival == holds_.end()) return false;
  if (!blamed_.insert(&path.root()).second) return true;
  context_.reporter.error(
      site, kAliased,
      fmt::format("{} {} while an earlier operand, {}, is still in use", quoted(site), verb,
                  quoted(rival->operand)),
      rival->is_lent && site.parent().kind() == Kind::Lend
          ? "lend places that can't overlap: two fields can't, and two elements or slices can"
          : "do one of the two first, in a `let` of its own");
  return true;
}

void Ledger::enter_loop() { loops_.push_back({.head = moves_.mark(), .start = moves_.now()}); }

void Ledger::repeat() {
  if (loops_.empty()) return;
  std::ranges::copy_if(moves_.changes_since(loops_.back().head),
                       std::back_inserter(loops_.back().lost),
                       [](const Moves::Change& change) { return bool(change.moved_at); });
}

void Ledger::exit_loop() {
  if (!loops_.empty()) loops_.back().exits.push_back(moves_.changes_since(loops_.back().head));
}

void Ledger::finish_loop() {
  const OpenLoop loop = std::move(loops_.back());
  loops_.pop_back();
  moves_.rewind(loop.head);
  for (const Moves::Change& change : loop.lost) {
    const auto use = loop.inherited.find(change.variable);
    if (use != loop.inherited.end()) blame(*change.variable, change.moved_at, use->second, true);
    moves_.move(*change.variable, change.moved_at);
  }
  moves_.merge(loop.exits);
}

void Ledger::blame(const Variable& variable, Term moved_at, Term use, bool in_next_pass) {
  if (!blamed_.insert(&variable).second) return;
  if (sources_.contains(&variable)) return blame_stale(variable, moved_at, use);
  if (is_exit(use) || taken_apart_.contains(moved_at)) return blame_lent(variable, moved_at, use);

  const std::string name = quoted(moved_at);
  const std::string keep =
      is_subject(moved_at)
          ? fmt::format(fmt::runtime(spelt(use, "write `&{}` there, to read it in place",
                                           "write `(borrow {})` there, to read it in place")),
                        show(moved_at))
          : "move a clone, or have the callee borrow it";
  Reporter& reporter = context_.reporter;
  Diagnostic& diagnostic =
      in_next_pass
          ? reporter.error(moved_at, kMoveInLoop,
                           fmt::format("{} moves here, so the next pass wouldn't have it", name),
                           keep + ", or assign it again or leave the loop before the pass ends")
      : are_operands_together(moved_at, use)
          ? reporter.error(use, kAliased,
                           fmt::format("{} is used after an earlier operand has moved it", name),
                           "bind what this operand needs with a `let` first, or move a clone")
          : reporter.error(
                use, kUseAfterMove,
                fmt::format("{} is used after it moved, on {}", name, line_of(moved_at, use)),
                keep + ", or read what you need before the move");
  if (is_subject(moved_at)) {
    diagnostic.suggestions.push_back(replacing(
        moved_at, fmt::format(fmt::runtime(spelt(use, "&{}", "(borrow {})")), show(moved_at))));
  }
  diagnostic.suggestions.push_back(cloning(moved_at));
}

void Ledger::blame_stale(const Variable& part, Term written_at, Term use) {
  const std::string subject = quoted(sources_.at(&part).subject);
  if (use.kind() == Kind::ForEach) {
    context_.reporter.error(
        written_at, kAliased,
        fmt::format("{} changes while the loop on {} is still reading {}", quoted(written_at),
                    line_of(use, written_at), subject),
        "loop over its indexes or over a clone, or leave the loop after the change");
    return;
  }
  context_.reporter.error(
      written_at, kAliased,
      fmt::format("{} changes here, but `{}` reads a part of {} in place and is used on {}",
                  quoted(written_at), part.name, subject, line_of(use, written_at)),
      fmt::format("finish with `{}` before the change, or keep a clone of it", part.name));
}

void Ledger::blame_lent(const Variable& variable, Term moved_at, Term use) {
  std::string when =
      fmt::format("at the {} on {}", is_exit(use) ? "exit" : "use", line_of(use, moved_at));
  if (use.kind() == Kind::Body) when = "when the body ends";
  const auto part = taken_apart_.find(moved_at);
  if (part != taken_apart_.end()) {
    context_.reporter
        .error(part->second, kPartialMove,
               fmt::format("{} would move out of `{}`, which is lent and then has no value {}",
                           quoted(part->second), variable.name, when),
               fmt::format("assign `{}` again in every arm, or use a clone of this part",
                           variable.name))
        .suggestions.push_back(cloning(part->second));
    return;
  }
  context_.reporter
      .error(
          moved_at, kUseAfterMove,
          fmt::format("`{}` is lent and must be given back, but it moves here and has no value {}",
                      variable.name, when),
          "assign it again before every exit, or take its value with `replace`, or clone it")
      .suggestions.push_back(cloning(moved_at));
}

}  // namespace b17::checker::flow
