#include "neighbours.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace b17::inputs {
namespace {

// A large value gets edits only near its start.
constexpr std::size_t kMostNeighbours = 4096;
constexpr std::size_t kMostNeighboursOfHuge = 256;
// Shared parts can unfold to billions of places, none of which need have an edit.
constexpr std::size_t kMostVisits = 20'000;
constexpr std::size_t kMostPlaces = 512;
constexpr std::size_t kDeepestEdit = 64;
constexpr std::size_t kLongestListed = 32;

// The edits of one value that don't look inside its parts.
class Edits {
 public:
  Edits(TypeFacts& facts, Type type, const Value& value, bool smaller)
      : facts_(facts), type_(type), value_(value), smaller_(smaller) {
    if (type.kind() == TypeKind::Bool && (value.as_bool() || !smaller)) {
      add(Value::boolean(!value.as_bool()));
    }
    if (type.is_integer()) edit_integer(value.as_integer());
    if (is_collection(type)) edit_sequence(value.parts());
    if (type.kind() == TypeKind::Data) edit_data();
  }
  Values take() { return std::move(found_); }

 private:
  void add(Value edited) {
    if (edited != value_ && std::ranges::find(found_, edited) == found_.end()) {
      found_.push_back(std::move(edited));
    }
  }

  void edit_integer(const Integer& number) {
    const auto add_number = [&](const Integer& other) {
      if (is_in_range(type_, other)) add(Value::integer(other));
    };
    if (!smaller_) {
      for (const Integer& other : {number + 1, number - 1, -number, Integer(0)}) add_number(other);
      return;
    }
    add_number(0);
    add_number(number.sign());
    // Ever smaller strides find a boundary in few rounds, however far away it is.
    for (Integer stride = number / 2; stride != 0; stride = stride / 4) add_number(number - stride);
    add_number(number - number.sign());
    if (number.sign() < 0) add_number(-number);
  }

  void add_without(const Values& elements, std::size_t from, std::size_t to) {
    Values rest = elements;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(from),
               rest.begin() + static_cast<std::ptrdiff_t>(to));
    add(Value::sequence(std::move(rest)));
  }

  void add_with(Values elements, const Value& last) {
    elements.push_back(last);
    add(Value::sequence(std::move(elements)));
  }

  void edit_sequence(const Values& elements) {
    const std::size_t size = elements.size();
    const std::size_t places = std::min(size, kMostPlaces);
    add(Value::sequence({}));
    if (smaller_) {
      add_without(elements, size / 2, size);
      add_without(elements, 0, size / 2);
    }
    for (std::size_t at = 0; at < places; ++at) {
      if (at == 0 || elements[at] != elements[at - 1]) add_without(elements, at, at + 1);
    }
    if (smaller_) return;
    add_with(elements, facts_.smallest(facts_.element(type_)));
    if (size > 0) add_with(elements, elements.back());
    for (std::size_t at = 1; at < places; ++at) {
      if (elements[at] == elements[at - 1]) continue;
      Values swapped = elements;
      std::swap(swapped[at - 1], swapped[at]);
      add(Value::sequence(std::move(swapped)));
    }
  }

  // The nearest values inside that are of the whole's own type.
  void add_subtrees(Type type, const Value& value, std::size_t depth) {
    const std::size_t places = std::min(value.parts().size(), kMostPlaces);
    for (std::size_t at = 0; at < places && depth < kDeepestEdit && ++visits_ < kMostVisits; ++at) {
      const Type part = facts_.part(type, value, at);
      if (part == type_) {
        add(value.parts()[at]);
      } else if (facts_.holds_tree(part)) {
        add_subtrees(part, value.parts()[at], depth + 1);
      }
    }
  }

  void edit_data() {
    add(facts_.smallest(type_));
    if (facts_.holds_tree(type_)) add_subtrees(type_, value_, 0);
    if (smaller_) return;
    for (std::size_t at = 0; at < type_.data().constructors.size(); ++at) {
      Values fields;
      bool wrapped = false;
      for (const Type field : facts_.fields(type_, at)) {
        const bool wraps = field == type_ && !std::exchange(wrapped, true);
        fields.push_back(wraps ? value_ : facts_.smallest(field));
      }
      add(TypeFacts::construct(type_, at, std::move(fields)));
    }
  }

  TypeFacts& facts_;
  Type type_;
  const Value& value_;
  bool smaller_;
  Values found_;
  std::size_t visits_ = 0;
};

Values edits_within(TypeFacts& facts, Type type, const Value& value, bool smaller,
                    std::size_t depth, std::size_t most, std::size_t& visits) {
  if (smaller && facts.is_huge(type) && value == facts.smallest(type)) return {};
  Values found = Edits(facts, type, value, smaller).take();
  const auto whole = static_cast<std::ptrdiff_t>(found.size());
  const std::size_t places = depth < kDeepestEdit ? std::min(value.parts().size(), kMostPlaces) : 0;
  for (std::size_t at = 0; at < places && found.size() < most && ++visits < kMostVisits; ++at) {
    for (Value& part : edits_within(facts, facts.part(type, value, at), value.parts()[at], smaller,
                                    depth + 1, most - found.size(), visits)) {
      Value edited = with_part(value, at, std::move(part));
      const auto end = found.begin() + whole;
      if (std::find(found.begin(), end, edited) == end) found.push_back(std::move(edited));
    }
  }
  if (found.size() > most) found.resize(most);
  return found;
}

// Listing every edit to pick one takes cubic time. Nearly all drop an element or swap two.
Value edit_long(Values elements, SplitMix64& random) {
  const auto at = elements.begin() + static_cast<std::ptrdiff_t>(random.below(elements.size() - 1));
  if (random.below(2) == 0 || at[0] == at[1]) {
    elements.erase(at);
  } else {
    std::iter_swap(at, at + 1);
  }
  return Value::sequence(std::move(elements));
}

}  // namespace

Values neighbours(TypeFacts& facts, Type type, const Value& value, bool smaller) {
  std::size_t visits = 0;
  const std::size_t most = facts.is_huge(type) ? kMostNeighboursOfHuge : kMostNeighbours;
  return edits_within(facts, type, value, smaller, 0, most, visits);
}

Value random_neighbour(TypeFacts& facts, Type type, const Value& value, SplitMix64& random) {
  const Values& parts = value.parts();
  if (!parts.empty() && (type.kind() == TypeKind::Tuple || random.below(4) != 0)) {
    const std::size_t at = random.below(parts.size());
    return with_part(value, at,
                     random_neighbour(facts, facts.part(type, value, at), parts[at], random));
  }
  if (type.is_sequence() && parts.size() > kLongestListed) return edit_long(parts, random);
  const Values edits = Edits(facts, type, value, false).take();
  return edits.empty() ? value : edits[random.below(edits.size())];
}

}  // namespace b17::inputs
