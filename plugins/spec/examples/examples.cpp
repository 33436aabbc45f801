#include "examples/examples.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <utility>

#include "b17/kit/run_types.hpp"
#include "b17/kit/term_builder.hpp"
#include "b17/kit/typed_values.hpp"
#include "b17/support/arithmetic.hpp"
#include "claims/challenges.hpp"

namespace b17::spec {
namespace {

constexpr std::size_t kDrawnInputs = 30;
constexpr std::size_t kSmallInputs = 20;
constexpr std::size_t kBriefSmallInputs = 6;
constexpr std::size_t kSmallSize = 3;
constexpr std::size_t kMostEdgeTries = 200;
constexpr std::size_t kMostLikelyValues = 64;
constexpr std::size_t kMostLikelyOutputs = 400;
constexpr std::size_t kDrawnOutputs = 1000;
constexpr std::size_t kMostUndecidedOutputs = 30;
constexpr std::uint64_t kOutputSeed = 17;

std::size_t weight_of(const Values& row) {
  std::size_t weight = 0;
  std::vector<const Values*> unread{&row};
  while (!unread.empty()) {
    const Values& values = *unread.back();
    unread.pop_back();
    for (const Value& value : values) {
      weight += 4 + 2 * value.as_integer().bit_width() + (value.as_integer().sign() < 0 ? 1 : 0);
      unread.push_back(&value.parts());
    }
  }
  return weight;
}

bool is_value_of(Type integer, const Value& number) {
  if (integer.kind() == TypeKind::Sized) return integer.format().holds(number.as_integer());
  return number.as_integer().fits_i64();
}

// A base input with one integer moved to a literal of the contract, to an end of its type, or onto
// another of its integers; and with one small edit.
Rows edge_inputs(Subject& subject, const Values& base) {
  const Variables& parameters = subject.item().parameters;
  Values edges{Value::integer(0), Value::integer(kMinI64), Value::integer(kMaxI64)};
  for (const Value& value : base) {
    if (value.shape() == Value::Shape::Integer) edges.push_back(value);
  }
  for (const Variable* parameter : parameters) {
    if (parameter->type.kind() != TypeKind::Sized) continue;
    const IntegerFormat format = parameter->type.format();
    edges.insert(edges.end(), {Value::integer(format.min()), Value::integer(format.max())});
  }
  for (const Value& literal : subject.literals()) {
    for (const int step : {0, 1, -1}) edges.push_back(Value::integer(literal.as_integer() + step));
  }
  Rows rows;
  for (const Value& edge : edges) {
    for (std::size_t at = 0; at < base.size(); ++at) {
      const Type type = subject.type_of(*parameters[at]);
      if (type.is_integer() && is_value_of(type, edge)) rows.emplace_back(base)[at] = edge;
    }
  }
  rows.resize(std::min(rows.size(), kMostEdgeTries / 2));
  for (Values& row : subject.neighbours(parameters, base)) rows.push_back(std::move(row));
  rows.resize(std::min(rows.size(), kMostEdgeTries));
  return rows;
}

class LikelyValues {
 public:
  LikelyValues(Subject& subject, Type type) : module_(*subject.module()), type_(type) {}

  void add(const Value& value) {
    if (type_.kind() == TypeKind::Sized && !is_value_of(type_, value)) return;
    if (found_.size() < kMostLikelyValues && std::ranges::count(found_, value) == 0) {
      found_.push_back(value);
    }
  }

  void add_from(Type type, const Value& value, std::size_t depth) {
    constexpr std::size_t kDeepest = 3;
    const bool both_sized = type.is_sized_integer() && type_.is_sized_integer();
    if (both_sized ? is_value_of(type_, value)
                   : build::owned_type(type) == build::owned_type(type_)) {
      add(value);
      if (type.is_sequence()) add_reordered(value.parts());
    }
    const bool has_positions = type_.is_integer() && type.is_sequence();
    for (std::size_t at = 0; at < value.parts().size() && depth < kDeepest; ++at) {
      add_from(part_type(module_, type, value, at), value.parts()[at], depth + 1);
      if (has_positions) add(Value::integer(static_cast<std::int64_t>(at + 1)));
    }
  }

  Values take() { return std::move(found_); }

 private:
  void add_reordered(Values elements) {
    add(Value::sequence({elements.rbegin(), elements.rend()}));
    std::ranges::stable_sort(elements, {}, &Value::as_integer);
    add(Value::sequence(std::move(elements)));
  }

  const Module& module_;
  Type type_;
  Values found_;
};

Rows rows_of(const std::vector<Values>& choices, std::size_t most) {
  std::vector<std::size_t> sizes;
  sizes.reserve(choices.size());
  for (const Values& values : choices) sizes.push_back(values.size());
  Rows rows;
  for (const std::vector<std::size_t>& picks : combinations(sizes, most)) {
    Values& row = rows.emplace_back();
    for (const std::size_t pick : picks) row.push_back(choices[row.size()][pick]);
  }
  return rows;
}

}  // namespace

void sort_small_first(Rows& rows) {
  std::unordered_set<std::string> seen;
  std::erase_if(rows,
                [&](const Values& row) { return !seen.insert(print(Value::tuple(row))).second; });
  std::ranges::stable_sort(rows, {}, weight_of);
}

Rows sample_inputs(Subject& subject, bool solve) {
  if (!subject.has_values() || !subject.samples().empty()) return subject.samples();
  const auto ask = [&](const InputRequest& request) {
    return subject.source().inputs(subject.module(), subject.item(), subject.program(), request);
  };
  Rows rows = ask({.count = kDrawnInputs, .max_draws = 1000, .solve = false});
  if (rows.empty() && solve && subject.has_sound_definitions())
    rows = ask({.count = kDrawnInputs, .max_draws = 0});
  if (rows.empty()) return rows;
  // A request for a size first practises on scores of inputs. Guided generation starts small
  // anyway.
  const InputRequest small =
      subject.is_brief() ? InputRequest{.count = kBriefSmallInputs, .max_draws = 0, .solve = false}
                         : InputRequest{.count = kSmallInputs, .size = kSmallSize, .solve = false};
  for (Values& row : ask(small)) rows.push_back(std::move(row));
  sort_small_first(rows);
  Rows edges = edge_inputs(subject, rows.front());
  for (Values& row : edge_inputs(subject, rows[rows.size() / 4])) edges.push_back(std::move(row));
  Values& smallest = edges.emplace_back(rows.front());
  for (std::size_t at = 0; at < smallest.size(); ++at) {
    const Type type = subject.type_of(*subject.item().parameters[at]);
    smallest[at] = subject.source().smallest(*subject.module(), type).value_or(smallest[at]);
  }
  sort_small_first(edges);
  for (Values& row : edges) {
    if (subject.admits(row) == Truth::True) rows.push_back(std::move(row));
  }
  sort_small_first(rows);
  subject.samples() = rows;
  return rows;
}

Values likely_values(Subject& subject, Type type, const Values& input) {
  constexpr std::size_t kMostBuilt = 24;
  LikelyValues likely(subject, type);
  const Value smallest = *subject.source().smallest(*subject.module(), type);
  likely.add(smallest);
  for (std::size_t at = 0; at < input.size(); ++at) {
    likely.add_from(subject.type_of(*subject.item().parameters[at]), input[at], 0);
  }
  for (const Value& value : subject.source().neighbours(*subject.module(), type, smallest, false)) {
    likely.add(value);
    // Such as `(some 0)`, whose integer is then worth guessing too.
    const bool wraps = type.kind() == TypeKind::Data && value.parts().size() == 1;
    if (!wraps || value.parts()[0].shape() != Value::Shape::Integer) continue;
    const Type inner = part_type(*subject.module(), type, value, 0);
    for (const Values& row : rows_of({likely_values(subject, inner, input)}, kMostBuilt)) {
      likely.add(Value::data(value.constructor(), row));
    }
  }
  if (type.kind() == TypeKind::Tuple) {
    std::vector<Values> parts;
    for (const Type part : type.arguments()) parts.push_back(likely_values(subject, part, input));
    for (const Values& row : rows_of(parts, kMostLikelyValues)) likely.add(Value::tuple(row));
  }
  if (type.is_integer()) {
    for (const Value& literal : subject.literals()) likely.add(literal);
    const IntegerFormat format = type.is_sized_integer() ? type.format() : IntegerFormat();
    for (const Integer& end : {format.max(), format.min()}) likely.add(Value::integer(end));
  }
  return likely.take();
}

std::vector<std::vector<std::size_t>> combinations(const std::vector<std::size_t>& sizes,
                                                   std::size_t most) {
  std::vector<std::vector<std::size_t>> found{std::vector<std::size_t>(sizes.size())};
  // Each is reached once: from the one whose last non-zero position is one lower.
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (std::size_t at = sizes.size(); at-- > 0 && found.size() < most;) {
      std::vector<std::size_t> picks = found[next];
      if (++picks[at] < sizes[at]) found.push_back(std::move(picks));
      if (found[next][at] > 0) break;
    }
  }
  return found;
}

Rows likely_outputs(Subject& subject, const Values& input) {
  std::vector<Values> choices;
  for (const Variable* result : subject.outputs()) {
    choices.push_back(likely_values(subject, subject.type_of(*result), input));
  }
  return rows_of(choices, kMostLikelyOutputs);
}

Rows drawn_outputs(Subject& subject, std::size_t count) {
  const Module& module = *subject.module();
  return subject.source().draw(module, run_types(module, subject.item(), subject.outputs()), count,
                               kOutputSeed);
}

OutputSearch search_output(Subject& subject, const Values& input) {
  const std::size_t undecided_limit = subject.undecided() + kMostUndecidedOutputs;
  std::optional<Values> undecided;
  const auto first_allowed = [&](const Rows& outputs) -> std::optional<Values> {
    for (const Values& output : outputs) {
      if (subject.undecided() > undecided_limit) break;
      const Truth truth = subject.allows(input, output);
      if (truth == Truth::True) return output;
      if (truth == Truth::Unknown && !undecided) undecided = output;
    }
    return std::nullopt;
  };
  if (auto output = first_allowed(likely_outputs(subject, input))) return {std::move(output)};
  if (auto output = first_allowed(drawn_outputs(subject, kDrawnOutputs)))
    return {std::move(output)};

  Proof proof = prove_no_output(subject, input, Effort::Example);
  if (proof.proved) return {.none = std::move(proof)};
  if (proof.example) {
    Values output(proof.example->begin() + std::ssize(input), proof.example->end());
    const Truth truth = subject.allows(input, output);
    if (truth == Truth::True) return {std::move(output)};
    if (truth == Truth::Unknown) undecided = std::move(output);
  }
  if (undecided && proves_allowed(subject, input, *undecided)) return {std::move(undecided)};
  return {};
}

}  // namespace b17::spec
