// Runtime expressions: which move, which are only read, and which stand where they may not.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <unordered_map>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"
#include "ownership/ownership.hpp"

namespace b17::checker {
namespace {

// These make a new value, which owns its parts.
constexpr bool is_built(Kind kind) {
  return is_one_of(kind, Kind::VecNew, Kind::SeqBuild, Kind::Apply, Kind::Tuple);
}

// These give the value of one of their branches.
constexpr bool is_choice(Kind kind) { return is_one_of(kind, Kind::If, Kind::Match); }

// These only read their operands, and give a value that never moves.
constexpr bool only_reads(Kind kind) {
  using K = Kind;
  return is_one_of(kind, K::Integer, K::True, K::False, K::Add, K::Subtract, K::Multiply, K::Divide,
                   K::Remainder, K::Neg, K::Equal, K::NotEqual, K::Less, K::LessEqual, K::Greater,
                   K::GreaterEqual, K::And, K::Or, K::Implies, K::Not, K::Len, K::Is, K::Borrow);
}

constexpr bool has_ownership_rule(const KindInfo& row) {
  const Kind kind = row.kind;
  if (!is_expression(kind) || is_ghost(kind) || !has_feature(Subset::One, row.feature)) return true;
  return is_one_of(kind, Kind::Variable, Kind::Replace) || is_built(kind) || is_choice(kind) ||
         view::is_projection(kind) || only_reads(kind);
}
static_assert(std::ranges::all_of(kKinds, has_ownership_rule),
              "say above what each runtime expression does with its operands");

}  // namespace

bool Ownership::is_valid(Term term) const {
  const Type type = context_.module.type_of(term);
  return type && !is_invalid(type);
}

// An expression outside any owned position.
void Ownership::read(Term term) {
  if (!is_expression(term.kind()) || !is_valid(term)) return;
  const Kind kind = term.kind();
  if (kind == Kind::Variable) return use(term);
  if (term.is_atom()) return;

  if (is_built(kind) && is_moving(term)) {
    const Term reader = term.parent();
    const bool may_read_fresh = may_use(term, Feature::FreshReads) && !is_moving(reader);
    return may_read_fresh ? take(term) : report_misplaced(term, "is built where nothing owns it");
  }
  if (is_choice(kind) && is_moving(term)) {
    context_.reporter.error(
        term, kMisplacedValue,
        fmt::format("a moving value, {}, can't come out of this {} expression",
                    context_.facts.quoted(context_.module.type_of(term)), quoted(term.head())),
        fmt::format("use the {} statement, and `set` or `return` the value in each branch",
                    quoted(term.head())));
    return;
  }
  if (kind == Kind::Match && is_moving(view::Match(term).subject)) {
    const Term subject = view::Match(term).subject;
    context_.reporter.error(
        subject, kMisplacedValue,
        fmt::format("{} moves, so a match expression can't take it apart", quoted(subject)),
        "use the `match` statement, or read it with `is` and `field`");
    return;
  }
  if (is_built(kind)) forbid_repeats(term.operands(), "arguments");
  for (const Term child : term.operands()) {
    read(child.kind() == Kind::Case ? view::Case(child).body : child);
  }
}

// An expression in an owned position.
void Ownership::take(Term term) {
  if (!is_valid(term)) return;
  const Kind kind = term.kind();
  if (!is_moving(term)) return read(term);
  if (kind == Kind::SeqBuild) return take_seq_build(term);
  if (is_built(kind)) {
    forbid_repeats(term.operands(), "arguments");
    for (const Term part : term.operands()) take(part);
    return;
  }
  read(term);
  if (kind == Kind::Variable) {
    context_.module.annotate(term).moves = true;
    moves_.move(context_.module.variable(term), term);
  } else if (is_place(term)) {
    context_.reporter.error(
        term, kPartialMove,
        fmt::format("{} would move out of {}", quoted(term), quoted(place_root(term))),
        "take it out with `(let NAME TYPE (replace PLACE NEW))`, or `match` the whole value");
  }
}

// An owned position that takes a variable, but no value built in place.
void Ownership::take_named(Term term, std::string_view role) {
  if (is_valid(term) && is_built(term.kind()) && is_moving(term)) {
    report_misplaced(term, fmt::format("is built in place as {}", role));
  } else {
    take(term);
  }
}

void Ownership::take_seq_build(Term term) {
  const view::SeqBuild parts(term);
  read(parts.count);
  const Moves::Mark before = moves_.mark();
  take(parts.body);
  for (const auto& [variable, moved_at, assigned_at] : moves_.rewind(before)) {
    context_.reporter.error(
        moved_at, kMoveInLoop,
        fmt::format("`{}` would move once for each element of the `seq-build`", variable->name),
        "build a new value in the body, such as a copy made with another `seq-build`");
  }
}

void Ownership::use(Term variable) {
  const Variable& used = context_.module.variable(variable);
  const Term moved_at = moves_.moved_at(used);
  if (!moved_at || repeats_.contains(variable) || !blamed_.insert(&used).second) return;
  context_.reporter.error(
      variable, kUseAfterMove,
      fmt::format("{} is used after it moved, on {}", quoted(variable),
                  line_of(moved_at, variable)),
      "read what you need before the move, `borrow` it instead, or `set` it again");
}

void Ownership::forbid_repeats(Terms operands, std::string_view what) {
  if (operands.size() < 2) return;
  struct Seen {
    std::size_t operand = 0;
    bool repeated = false;
  };
  std::unordered_map<const Variable*, Seen> seen;
  std::vector<Term> uses;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::size_t first = uses.size();
    collect_moving_variables(operands[i], uses);
    for (std::size_t k = first; k < uses.size(); ++k) {
      Seen& earlier = seen.try_emplace(&context_.module.variable(uses[k]), Seen{i}).first->second;
      if (earlier.operand == i || earlier.repeated) continue;
      earlier.repeated = true;
      context_.reporter.error(
          uses[k], kAliased, fmt::format("{} appears in two {}", quoted(uses[k]), what),
          "bind what the other one needs, such as its length, with a `let` first");
    }
  }
  for (const Term each : uses) {
    if (seen.at(&context_.module.variable(each)).repeated) repeats_.insert(each);
  }
}

void Ownership::collect_moving_variables(Term term, std::vector<Term>& found) {
  if (is_expression(term.kind()) && !is_valid(term)) return;
  if (term.kind() == Kind::Variable && is_moving(term) && !repeats_.contains(term)) {
    found.push_back(term);
  }
  for (const Term child : term.children()) collect_moving_variables(child, found);
}

void Ownership::report_misplaced(Term term, std::string_view problem) {
  context_.reporter.error(
      term, kMisplacedValue, fmt::format("the moving value {} {}", quoted(term), problem),
      fmt::format("bind it first with a `let` of type {}, and use that name here",
                  context_.facts.quoted(context_.module.type_of(term))));
}

}  // namespace b17::checker
