#include "b17/value.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <set>
#include <utility>

#include "b17/support/text.hpp"

namespace b17 {

struct Value::Compound {
  Compound(std::string name, Values values)
      : constructor(std::move(name)),
        parts(std::move(values)),
        hash(std::hash<std::string>{}(constructor)) {
    constexpr std::uint64_t kLargestSize = std::uint64_t{1} << 62U;
    for (const Value& part : parts) {
      unfolded_size = std::min(unfolded_size + part.unfolded_size(), kLargestSize);
      hash = ((hash ^ (hash >> 29U)) + part.hash() + 1) * 0x9e3779b97f4a7c15U;
    }
  }
  Compound(const Compound&) = delete;
  Compound& operator=(const Compound&) = delete;

  // Empties each part that nobody else holds before it goes, so that destructors don't nest.
  ~Compound() {
    while (!parts.empty()) {
      const std::shared_ptr<Compound> part = std::move(parts.back().compound_);
      parts.pop_back();
      if (part.use_count() != 1) continue;
      for (Value& inner : part->parts) {
        if (inner.compound_) parts.push_back(std::move(inner));
      }
    }
  }

  static Value make(Shape shape, std::string name, Values values) {
    Value value;
    value.shape_ = shape;
    value.compound_ = std::make_shared<Compound>(std::move(name), std::move(values));
    return value;
  }

  std::string constructor;
  Values parts;
  std::uint64_t hash;
  std::uint64_t unfolded_size = 1;
};

Value Value::boolean(bool truth) {
  Value value;
  value.number_ = truth ? 1 : 0;
  return value;
}

Value Value::integer(Integer number) {
  Value value;
  value.shape_ = Shape::Integer;
  value.number_ = std::move(number);
  return value;
}

Value Value::sequence(Values elements) {
  return Compound::make(Shape::Sequence, {}, std::move(elements));
}

Value Value::tuple(Values parts) { return Compound::make(Shape::Tuple, {}, std::move(parts)); }

Value Value::data(std::string constructor, Values fields) {
  return Compound::make(Shape::Data, std::move(constructor), std::move(fields));
}

const Values& Value::parts() const {
  static const Values kNone;
  return compound_ ? compound_->parts : kNone;
}

const std::string& Value::constructor() const {
  static const std::string kNone;
  return compound_ ? compound_->constructor : kNone;
}

std::uint64_t Value::unfolded_size() const { return compound_ ? compound_->unfolded_size : 1; }

std::uint64_t Value::hash() const { return compound_ ? compound_->hash : number_.hash(); }

bool operator==(const Value& left, const Value& right) {
  // Large parts that are shared are compared once.
  constexpr std::uint64_t kLargePart = 64;
  std::set<std::pair<const void*, const void*>> met;
  std::vector<std::pair<const Value*, const Value*>> pending{{&left, &right}};
  while (!pending.empty()) {
    const auto [a, b] = pending.back();
    pending.pop_back();
    if (a->shape_ != b->shape_ || a->number_ != b->number_) return false;
    if (a->compound_ == b->compound_) continue;
    if (a->hash() != b->hash()) return false;
    const bool is_shared = a->compound_.use_count() > 1 || b->compound_.use_count() > 1;
    if (is_shared && a->unfolded_size() >= kLargePart &&
        !met.emplace(a->compound_.get(), b->compound_.get()).second) {
      continue;
    }
    if (a->constructor() != b->constructor() || a->parts().size() != b->parts().size()) {
      return false;
    }
    for (std::size_t i = 0; i < a->parts().size(); ++i) {
      pending.emplace_back(&a->parts()[i], &b->parts()[i]);
    }
  }
  return true;
}

namespace {

// A scalar, or what opens a compound.
std::string value_opening(const Value& value) {
  switch (value.shape()) {
    case Value::Shape::Bool:
      return value.as_bool() ? "true" : "false";
    case Value::Shape::Integer:
      return value.as_integer().str();
    case Value::Shape::Sequence:
      return "(seq-lit";
    case Value::Shape::Tuple:
      return "(tuple";
    case Value::Shape::Data:
      break;
  }
  return '(' + value.constructor();
}

}  // namespace

std::string print(const Value& value) {
  return print(value, std::numeric_limits<std::size_t>::max());
}

std::string print(const Value& value, std::size_t limit) {
  std::string out;
  std::vector<std::pair<const Value*, std::size_t>> open;  // each with its next part
  const auto begin = [&](const Value& next) {
    out += value_opening(next);
    if (next.shape() >= Value::Shape::Sequence) open.emplace_back(&next, 0);
  };
  begin(value);
  while (!open.empty() && out.size() <= limit) {
    auto& [compound, next] = open.back();
    if (next == compound->parts().size()) {
      out += ')';
      open.pop_back();
    } else {
      out += ' ';
      begin(compound->parts()[next++]);
    }
  }
  if (out.size() > limit) return shorten(out, limit);
  return out;
}

}  // namespace b17
