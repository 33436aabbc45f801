#include "typing/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "b17/support/text.hpp"
#include "reporter.hpp"

namespace b17::checker {
namespace {

constexpr std::size_t kLeastCoverageSteps = 100'000;
constexpr std::size_t kCoverageStepsPerTerm = 500;
constexpr std::size_t kMostColumns = 1000;
constexpr std::size_t kLongestCase = 200;

// The patterns that an arm has yet to match, the next one last. No term matches anything.
using PatternRow = std::vector<Term>;
// Patterns for values that no row matches, in the same order.
using MissingCase = std::vector<std::string>;

bool matches_anything(Term pattern) {
  return !pattern || is_one_of(pattern.kind(), Kind::Name, Kind::Wildcard);
}

// How many constructors a type has, each integer being one. `int` has no such number.
std::optional<Integer> constructors_in(Type type) {
  if (type.is_sized_integer()) return type.format().modulus();
  if (type.is_integer()) return std::nullopt;
  if (type.kind() == TypeKind::Data)
    return static_cast<std::int64_t>(type.data().constructors.size());
  return type.kind() == TypeKind::Bool ? 2 : 1;
}

const DataConstructor& constructor_at(Type type, const Integer& tag) {
  return type.data().constructors[static_cast<std::size_t>(tag.to_i64())];
}

std::size_t arity_of(Type type, const Integer& tag) {
  return type.kind() == TypeKind::Data ? constructor_at(type, tag).fields.size()
                                       : type.arguments().size();
}

class CoverSearch {
 public:
  CoverSearch(const Module& module, bool infix, std::size_t budget)
      : module_(module), infix_(infix), budget_(budget) {}
  bool gave_up() const { return gave_up_; }

  std::optional<MissingCase> missing(const std::vector<PatternRow>& rows, std::size_t width,
                                     std::size_t depth) {
    if (rows.empty()) return MissingCase(width, "_");
    const auto is_total = [](const PatternRow& row) {
      return std::ranges::all_of(row, matches_anything);
    };
    if (!spend(rows.size() * (width + 1), depth) || std::ranges::any_of(rows, is_total))
      return std::nullopt;

    Type type;
    std::map<Integer, std::vector<PatternRow>> by_tag;
    std::vector<PatternRow> others;
    for (PatternRow row : rows) {
      const Term next = row.back();
      row.pop_back();
      if (matches_anything(next)) {
        others.push_back(std::move(row));
        continue;
      }
      type = module_.type_of(next);
      for (std::size_t i = next.size(); i > 1; --i) row.push_back(next[i - 1]);
      by_tag[tag_of(next)].push_back(std::move(row));
    }
    const auto named = static_cast<std::int64_t>(by_tag.size());
    if (!type || constructors_in(type) != Integer(named)) {
      auto found = missing(others, width - 1, depth + 1);
      if (found) found->push_back(type ? unnamed_case(type, by_tag) : "_");
      return found;
    }
    for (auto& [tag, special] : by_tag) {
      const std::size_t arity = arity_of(type, tag);
      if (!spend(others.size() * (width + arity), depth)) break;
      for (const PatternRow& row : others) special.emplace_back(row).resize(row.size() + arity);
      if (auto found = missing(special, width - 1 + arity, depth + 1)) {
        const std::vector<std::string> parts(found->rbegin(),
                                             found->rbegin() + static_cast<std::ptrdiff_t>(arity));
        found->resize(width - 1);
        found->push_back(spell(type, tag, parts));
        return found;
      }
    }
    return std::nullopt;
  }

 private:
  bool spend(std::size_t steps, std::size_t depth) {
    gave_up_ = gave_up_ || steps > budget_ || depth > kMostColumns;
    if (!gave_up_) budget_ -= steps;
    return !gave_up_;
  }

  Integer tag_of(Term pattern) const {
    if (pattern.kind() == Kind::Integer) return *Integer::parse(pattern.text());
    if (pattern.kind() == Kind::True) return 1;
    return pattern.kind() == Kind::Pattern ? module_.meaning(pattern).constructor : 0;
  }

  std::string unnamed_case(Type type,
                           const std::map<Integer, std::vector<PatternRow>>& named) const {
    // The least natural number is a better example than the least number.
    Integer tag = 0;
    while (named.contains(tag)) tag = tag + 1;
    if (type.is_sized_integer() && !type.format().holds(tag)) {
      for (tag = -1; named.contains(tag);) tag = tag - 1;
    }
    return spell(type, tag, std::vector<std::string>(arity_of(type, tag), "_"));
  }

  std::string spell(Type type, const Integer& tag, const std::vector<std::string>& parts) const {
    if (type.is_integer()) return tag.str();
    if (type.kind() == TypeKind::Bool) return tag == 0 ? "false" : "true";
    std::string name = infix_ ? "" : "tuple";
    if (type.kind() == TypeKind::Data) {
      name = fmt::format("{}{}", module_.item_of(type.data()).qualifier(),
                         constructor_at(type, tag).name);
    }
    if (parts.empty()) return infix_ ? name : fmt::format("({})", name);
    return shorten(infix_ ? fmt::format("{}({})", name, join(parts, ", "))
                          : fmt::format("({} {})", name, join(parts, " ")),
                   kLongestCase);
  }

  const Module& module_;
  bool infix_;
  std::size_t budget_;
  bool gave_up_ = false;
};

}  // namespace

Coverage coverage_of(const Module& module, const std::vector<Term>& patterns) {
  std::size_t budget = kLeastCoverageSteps;
  std::vector<PatternRow> rows;
  for (const Term pattern : patterns) {
    if (matches_anything(pattern)) return {};
    walk(pattern, [&](Term) { budget += kCoverageStepsPerTerm; });
    rows.push_back({pattern});
  }
  CoverSearch search(module, is_infix(patterns.front()), budget);
  const auto found = search.missing(rows, 1, 0);
  return {.missing = found ? found->front() : "", .gave_up = search.gave_up()};
}

}  // namespace b17::checker
