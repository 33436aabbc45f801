#include "panics/nearby_inputs.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "b17/kit/callees.hpp"
#include "b17/support/integer.hpp"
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

// The variables of one def that start as a constant. No def declares a name twice.
using NamedConstants = std::map<std::string_view, Integer>;

std::optional<Integer> constant_value(Term term, const NamedConstants& named) {
  if (term.kind() == Kind::Integer) return Integer::parse(term.text());
  if (term.is_atom()) {
    const auto found = named.find(term.text());
    return found == named.end() ? std::nullopt : std::optional(found->second);
  }
  if (term.kind() == Kind::Neg) {
    const auto operand = constant_value(view::Unary(term).operand, named);
    return operand ? std::optional(-*operand) : std::nullopt;
  }
  if (!is_one_of(term.kind(), Kind::Add, Kind::Subtract, Kind::Multiply)) return std::nullopt;
  const auto left = constant_value(view::Binary(term).left, named);
  const auto right = constant_value(view::Binary(term).right, named);
  if (!left || !right || !left->fits_i64() || !right->fits_i64()) return std::nullopt;
  if (term.kind() == Kind::Multiply) return *left * *right;
  return term.kind() == Kind::Add ? *left + *right : *left - *right;
}

std::set<std::int64_t> numbers_around_constants(const Item& spec) {
  std::set<std::int64_t> numbers;
  NamedConstants named;
  const auto collect = [&](Term term) {
    if (is_one_of(term.kind(), Kind::Let, Kind::LetMut)) {
      const view::Let let(term);
      if (auto value = constant_value(let.value, named)) named.emplace(let.name.text(), *value);
    }
    const std::optional<Integer> constant = constant_value(term, named);
    if (!constant) return;
    for (const Integer& number : {*constant - 1, *constant, *constant + 1, -*constant}) {
      if (number.fits_i64()) numbers.insert(number.to_i64());
    }
  };
  for (const Item* item : with_callees(spec)) {
    named.clear();
    if (item->def) walk(item->def, collect);
  }
  return numbers;
}

// A place is an integer, or the length of a sequence that has an element to copy. Of a sequence's
// elements, only the first and the last are looked into.
class PlaceChanger {
 public:
  // It is asked for each place in turn, and gives the new number or length, if any.
  using Choose = std::function<std::optional<std::int64_t>()>;

  // With `counts_up`, a sequence of integers grows by larger ones, and otherwise by its last.
  // `added` counts the elements of the sequences that were resized, over all inputs.
  PlaceChanger(Choose choose, bool counts_up, std::int64_t& added)
      : choose_(std::move(choose)),
        counts_up_(counts_up),
        added_(added),
        room_(std::clamp(kMostAddedInAll - added, kFewAdded, kMostAdded)) {}

  Values change(Values input) {
    for (Value& argument : input) argument = change(argument, 0);
    return input;
  }

 private:
  Value change(const Value& value, std::size_t depth) {
    if (value.shape() == Value::Shape::Integer) {
      const auto number = choose_();
      return number ? Value::integer(*number) : value;
    }
    if (value.parts().empty() || depth == kDeepestPlace) return value;
    Values parts = value.parts();
    if (value.shape() == Value::Shape::Sequence) {
      const auto length = choose_();
      parts.front() = change(parts.front(), depth + 1);
      if (parts.size() > 1) parts.back() = change(parts.back(), depth + 1);
      if (length && *length >= 0) resize(parts, *length);
      return Value::sequence(std::move(parts));
    }
    for (Value& part : parts) part = change(part, depth + 1);
    if (value.shape() == Value::Shape::Tuple) return Value::tuple(std::move(parts));
    return Value::data(value.constructor(), std::move(parts));
  }

  void resize(Values& elements, std::int64_t length) {
    Value last = elements.back();
    const auto weight = static_cast<std::int64_t>(1 + length_of({last}));
    if (length > room_ / weight) return;
    room_ -= length * weight;
    added_ += length * weight;
    while (std::ssize(elements) < length) {
      if (counts_up_ && last.shape() == Value::Shape::Integer &&
          (last.as_integer() + 1).fits_i64()) {
        last = Value::integer(last.as_integer() + 1);
      }
      elements.push_back(last);
    }
    elements.resize(static_cast<std::size_t>(length));
  }

  Choose choose_;
  bool counts_up_;
  std::int64_t& added_;
  std::int64_t room_;
};

std::size_t count_places(const Values& input) {
  std::size_t places = 0;
  std::int64_t added = 0;
  PlaceChanger([&] { return ++places, std::nullopt; }, false, added).change(input);
  return places;
}

}  // namespace

std::vector<std::int64_t> constants_behind(const Item& spec, const Item& reference) {
  const std::set<std::int64_t> own = numbers_around_constants(spec);
  const std::set<std::int64_t> shared = numbers_around_constants(reference);
  std::vector<std::int64_t> constants(own.begin(), own.end());
  std::ranges::stable_partition(constants,
                                [&](std::int64_t number) { return !shared.contains(number); });
  return constants;
}

NearbyInputs::NearbyInputs(std::vector<Values> starts, std::vector<std::int64_t> constants)
    : starts_(std::move(starts)), constants_(std::move(constants)) {
  std::ranges::stable_sort(starts_, std::greater(), count_places);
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
  Values input = PlaceChanger(choose, false, added_).change(starts_.front());
  if (++place_ >= seen) {
    place_ = 0;
    ++constant_;
  }
  return input;
}

// Places often get the same number, as a `requires` may tie two lengths together.
Values NearbyInputs::change_several_places() {
  const auto any_constant = [this] { return constants_[random_.below(constants_.size())]; };
  const std::int64_t common = any_constant();
  const auto choose = [&]() -> std::optional<std::int64_t> {
    const auto way = random_.below(3);
    if (way == 0) return std::nullopt;
    return way == 1 ? common : any_constant();
  };
  const Values& start = starts_[random_.below(starts_.size())];
  return PlaceChanger(choose, random_.below(2) == 1, added_).change(start);
}

}  // namespace b17::referee
