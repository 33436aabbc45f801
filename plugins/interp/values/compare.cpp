#include "values/compare.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>
#include <vector>

namespace b17::interp {
namespace {

bool has_parts(const Cell& value) {
  return value.has_object() && value.tag() != Tag::Big && value.tag() != Tag::LazySet;
}

// All that can be told without looking at the items, or at how many they are.
std::strong_ordering compare_heads(const Cell& left, const Cell& right) {
  if (left.tag() == Tag::Big || right.tag() == Tag::Big) return left.number() <=> right.number();
  if (left.tag() != right.tag()) return left.tag() <=> right.tag();
  if (!has_parts(left)) return left.word() <=> right.word();
  if (left.tag() == Tag::Data && left.object().constructor != right.object().constructor) {
    return left.object().constructor <=> right.object().constructor;
  }
  return std::strong_ordering::equal;
}

// Ghost code can build a value whose shared parts unfold to an exponential size, so a long
// comparison remembers the pairs that it has met.
class MetPairs {
 public:
  bool is_new(const Cell& left, const Cell& right) {
    if (left.object().items == right.object().items) return false;
    if (++count_ < kShortComparison || !(left.is_shared() || right.is_shared())) return true;
    return pairs_.emplace(&left.object(), &right.object()).second;
  }

 private:
  static constexpr std::size_t kShortComparison = 4096;
  std::size_t count_ = 0;
  std::set<std::pair<const Object*, const Object*>> pairs_;
};

// Fills in one summary field of every object below `root` that lacks it, children first.
template <typename Summarise>
void summarise(Object& root, std::uint32_t Object::* field, Summarise summary_of) {
  std::vector<Object*> waiting;
  Object* object = &root;
  while (root.*field == 0) {
    const std::size_t before = waiting.size();
    if (object->*field == 0) {
      for (const Cell& item : std::span(object->items, object->size)) {
        if (!has_parts(item) || item.object().*field != 0) continue;
        if (waiting.size() == before) waiting.push_back(object);
        waiting.push_back(&item.object());
      }
      if (waiting.size() == before) object->*field = summary_of(*object);
    }
    if (waiting.empty()) return;
    object = waiting.back();
    waiting.pop_back();
  }
}

std::uint64_t known_hash(const Cell& value) {
  if (has_parts(value)) return value.object().hash;
  return value.tag() == Tag::Big ? value.number().hash() : static_cast<std::uint64_t>(value.word());
}

std::uint32_t hash_items(const Object& object) {
  std::uint64_t hash = object.size;
  if (object.tag == Tag::Data) hash += reinterpret_cast<std::uintptr_t>(object.constructor);
  for (const Cell& item : std::span(object.items, object.size)) {
    hash = mix_hash(hash, known_hash(item));
  }
  return static_cast<std::uint32_t>(hash >> 32U) | 1U;
}

// One more than the rank that a data value would have if this object's items were its fields.
std::uint32_t rank_items(const Object& object) {
  std::uint32_t highest = 1;
  if (object.tag >= Tag::Set) return highest;
  for (const Cell& item : std::span(object.items, object.size)) {
    if (!has_parts(item)) continue;
    highest = std::max(highest, item.object().rank + (item.tag() == Tag::Data ? 1 : 0));
  }
  return highest;
}

template <bool LengthsFirst>
std::strong_ordering compare_parts(const Cell& left, const Cell& right) {
  struct Run {
    const Cell* left = nullptr;
    const Cell* right = nullptr;
    std::size_t count = 0;
    std::strong_ordering lengths = std::strong_ordering::equal;  // which settle a tie
  };
  std::vector<Run> waiting;
  MetPairs met;
  Run run{&left, &right, 1};
  while (true) {
    if (run.count == 0) {
      if (std::is_neq(run.lengths) || waiting.empty()) return run.lengths;
      run = waiting.back();
      waiting.pop_back();
      continue;
    }
    const Cell& first = *run.left++;
    const Cell& second = *run.right++;
    --run.count;
    if (const auto order = compare_heads(first, second); std::is_neq(order)) return order;
    if (!has_parts(first)) continue;
    const auto lengths = first.size() <=> second.size();
    if (LengthsFirst && std::is_neq(lengths)) return lengths;
    if (std::is_eq(lengths) && !met.is_new(first, second)) continue;
    if (run.count > 0 || std::is_neq(run.lengths)) waiting.push_back(run);
    run = {first.object().items, second.object().items, std::min(first.size(), second.size()),
           lengths};
  }
}

}  // namespace

std::strong_ordering compare_objects(const Cell& left, const Cell& right) {
  return compare_parts<true>(left, right);
}

std::strong_ordering compare_by_structure(const Cell& left, const Cell& right) {
  return compare_parts<false>(left, right);
}

std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t part) {
  return ((hash ^ (hash >> 29U)) + part + 1) * 0x9e3779b97f4a7c15U;
}

std::uint64_t hash_of(const Cell& value) {
  if (has_parts(value)) summarise(value.object(), &Object::hash, hash_items);
  return known_hash(value);
}

std::int64_t rank_of(const Cell& data) {
  summarise(data.object(), &Object::rank, rank_items);
  return data.object().rank - 1;
}

}  // namespace b17::interp
