#include "panics/nearby_inputs.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/typed_values.hpp"
#include "b17/views.hpp"
#include "runs/harness.hpp"

namespace b17::referee {
namespace {

// Elements that one input may gain.
constexpr std::int64_t kMostAdded = 2'000'000;
// Once the inputs have gained so many in all, each further one may gain only a few.
constexpr std::int64_t kMostAddedInAll = 8'000'000;
constexpr std::int64_t kFewAdded = 1'000;
// Places deeper in a value than this are left as they are.
constexpr std::size_t kDeepestPlace = 4;

// The variables of one def that start as a constant, each by its latest declaration.
using NamedConstants = std::map<std::string_view, Integer>;

std::optional<Integer> folded(const Module& module, Term term, const NamedConstants& named) {
  if (auto value = b17::constant_value(module, term)) return value;
  if (term.kind() == Kind::Integer) return Integer::parse(term.text());
  if (term.is_atom()) {
    const auto found = named.find(term.text());
    return found == named.end() ? std::nullopt : std::optional(found->second);
  }
  if (term.kind() == Kind::Neg) {
    const auto operand = folded(module, view::Unary(term).operand, named);
    return operand ? std::optional(-*operand) : std::nullopt;
  }
  if (!is_one_of(term.kind(), Kind::Add, Kind::Subtract, Kind::Multiply)) return std::nullopt;
  const auto left = folded(module, view::Binary(term).left, named);
  const auto right = folded(module, view::Binary(term).right, named);
  if (!left || !right || !left->fits_i64() || !right->fits_i64()) return std::nullopt;
  if (term.kind() == Kind::Multiply) return *left * *right;
  return term.kind() == Kind::Add ? *left + *right : *left - *right;
}

// A spec, and the specs, pure fns and constants that a run of it may reach.
std::vector<const Item*> with_all_that_runs(const Item& spec) {
  std::vector<const Item*> found{&spec};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Item& item = *found[next];
    for (const Item* other : item.is_pure ? item.spec_mentions : item.impl_mentions) {
      const bool runs = other->kind == Kind::Spec || other->is_pure;
      if (runs && std::ranges::count(found, other) == 0) found.push_back(other);
    }
  }
  return found;
}

std::set<Integer> numbers_around_constants(const Module& module, const Item& spec) {
  constexpr IntegerFormat kUnsigned{.bits = 64, .is_signed = false};
  std::set<Integer> numbers;
  NamedConstants named;
  const auto collect = [&](Term term) {
    if (is_one_of(term.kind(), Kind::Let, Kind::LetMut)) {
      const view::Let let(term);
      if (auto value = folded(module, let.value, named))
        named.insert_or_assign(let.name.text(), *value);
    }
    const std::optional<Integer> constant = folded(module, term, named);
    if (!constant) return;
    for (const Integer& number : {*constant - 1, *constant, *constant + 1, -*constant}) {
      if (number.fits_i64() || kUnsigned.holds(number)) numbers.insert(number);
    }
  };
  for (const Item* item : with_all_that_runs(spec)) {
    named.clear();
    if (const Term code = item->is_pure ? item->body : item->def) walk(code, collect);
  }
  return numbers;
}

// A place is an integer, or the length of a sequence that has an element to copy. Of a sequence's
// elements, only the first and the last are looked into.
class PlaceChanger {
 public:
  // It is asked for each place in turn, and gives the new number or length, if any.
  using Choose = std::function<std::optional<Integer>()>;

  // With `counts_up`, a sequence of integers grows by larger ones, and otherwise by its last.
  // `added` counts the elements of the sequences that were resized, over all inputs.
  PlaceChanger(const Module& module, Choose choose, bool counts_up, std::int64_t& added)
      : module_(module),
        choose_(std::move(choose)),
        counts_up_(counts_up),
        added_(added),
        room_(std::clamp(kMostAddedInAll - added, kFewAdded, kMostAdded)) {}

  Values change(const std::vector<Type>& types, Values input) {
    for (std::size_t at = 0; at < input.size(); ++at) input[at] = change(types[at], input[at], 0);
    return input;
  }

 private:
  Value change(Type type, const Value& value, std::size_t depth) {
    if (value.shape() == Value::Shape::Integer) {
      const auto number = choose_();
      return number && type.format().holds(*number) ? Value::integer(*number) : value;
    }
    if (value.parts().empty() || depth == kDeepestPlace) return value;
    Values parts = value.parts();
    const auto change_part = [&](std::size_t at) {
      parts[at] = change(part_type(module_, type, value, at), parts[at], depth + 1);
    };
    if (value.shape() == Value::Shape::Sequence) {
      const auto length = choose_();
      change_part(0);
      if (parts.size() > 1) change_part(parts.size() - 1);
      if (length && *length >= 0 && length->fits_i64())
        resize(type.element(), parts, length->to_i64());
      return Value::sequence(std::move(parts));
    }
    for (std::size_t at = 0; at < parts.size(); ++at) change_part(at);
    if (value.shape() == Value::Shape::Tuple) return Value::tuple(std::move(parts));
    return Value::data(value.constructor(), std::move(parts));
  }

  void resize(Type element, Values& elements, std::int64_t length) {
    Value last = elements.back();
    const auto weight = static_cast<std::int64_t>(1 + length_of({last}));
    if (length > room_ / weight) return;
    room_ -= length * weight;
    added_ += length * weight;
    while (std::ssize(elements) < length) {
      if (counts_up_ && last.shape() == Value::Shape::Integer &&
          element.format().holds(last.as_integer() + 1)) {
        last = Value::integer(last.as_integer() + 1);
      }
      elements.push_back(last);
    }
    elements.resize(static_cast<std::size_t>(length));
  }

  const Module& module_;
  Choose choose_;
  bool counts_up_;
  std::int64_t& added_;
  std::int64_t room_;
};

std::size_t count_places(const Module& module, const std::vector<Type>& types,
                         const Values& input) {
  std::size_t places = 0;
  std::int64_t added = 0;
  PlaceChanger(module, [&] { return ++places, std::nullopt; }, false, added).change(types, input);
  return places;
}

}  // namespace

std::vector<Integer> constants_behind(const Module& submission, const Item& spec,
                                      const Module& solution, const Item& reference) {
  const std::set<Integer> own = numbers_around_constants(submission, spec);
  const std::set<Integer> shared = numbers_around_constants(solution, reference);
  std::vector<Integer> constants(own.begin(), own.end());
  std::ranges::stable_partition(constants,
                                [&](const Integer& number) { return !shared.contains(number); });
  return constants;
}

NearbyInputs::NearbyInputs(const Module& module, const Item& spec, std::vector<Values> starts,
                           std::vector<Integer> constants)
    : module_(module),
      types_(run_types(module, spec, spec.parameters)),
      starts_(std::move(starts)),
      constants_(std::move(constants)) {
  std::ranges::stable_sort(starts_, std::greater(), [this](const Values& start) {
    return count_places(module_, types_, start);
  });
}

std::optional<Values> NearbyInputs::next() {
  if (starts_.empty() || constants_.empty()) return std::nullopt;
  return constant_ < constants_.size() ? change_one_place() : change_several_places();
}

// In the start that has the most places.
Values NearbyInputs::change_one_place() {
  std::size_t seen = 0;
  const auto choose = [&] {
    return seen++ == place_ ? std::optional(constants_[constant_]) : std::nullopt;
  };
  Values input = PlaceChanger(module_, choose, false, added_).change(types_, starts_.front());
  if (++place_ >= seen) {
    place_ = 0;
    ++constant_;
  }
  return input;
}

// Places often get the same number, as a `requires` may tie two lengths together.
Values NearbyInputs::change_several_places() {
  const auto any_constant = [this] { return constants_[random_.below(constants_.size())]; };
  const Integer common = any_constant();
  const auto choose = [&]() -> std::optional<Integer> {
    const auto way = random_.below(3);
    if (way == 0) return std::nullopt;
    return way == 1 ? common : any_constant();
  };
  const Values& start = starts_[random_.below(starts_.size())];
  return PlaceChanger(module_, choose, random_.below(2) == 1, added_).change(types_, start);
}

}  // namespace b17::referee
