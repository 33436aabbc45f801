// The value of a closed term.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "b17/support/integer.hpp"

namespace b17::goals {

// A number; a truth value, as 0 or 1; a sequence; a multiset, as its sorted members; or a
// constructor's index with its fields. Copies share their parts.
class Closed {
 public:
  explicit Closed(Integer number) : number_(std::move(number)) {}
  explicit Closed(std::vector<Closed> parts, Integer constructor = 0)
      : number_(std::move(constructor)) {
    for (const Closed& part : parts) {
      size_ = std::min(size_ + part.size_, kHuge);
      depth_ = std::max(depth_, part.depth_ + 1);
    }
    if (!parts.empty()) parts_ = std::make_shared<const std::vector<Closed>>(std::move(parts));
  }
  static Closed of(bool truth) { return Closed(Integer(truth ? 1 : 0)); }

  const Integer& number() const { return number_; }
  bool truth() const { return number_.sign() != 0; }
  const std::vector<Closed>& parts() const {
    static const std::vector<Closed> kNone;
    return parts_ ? *parts_ : kNone;
  }
  // Written out as a tree, which is what a comparison may have to walk.
  std::size_t size() const { return size_; }
  std::size_t depth() const { return depth_; }

  // Negative, 0 or positive.
  friend int compare(const Closed& left, const Closed& right) {
    if (left.number_ != right.number_) return left.number_ < right.number_ ? -1 : 1;
    const std::size_t count = left.parts().size();
    if (count != right.parts().size()) return count < right.parts().size() ? -1 : 1;
    for (std::size_t i = 0; i < count && left.parts_ != right.parts_; ++i) {
      if (const int order = compare(left.parts()[i], right.parts()[i]); order != 0) return order;
    }
    return 0;
  }
  friend bool operator==(const Closed& left, const Closed& right) {
    return compare(left, right) == 0;
  }
  friend bool operator<(const Closed& left, const Closed& right) {
    return compare(left, right) < 0;
  }

 private:
  // Shared parts can double a size at each level. No budget pays for this much.
  static constexpr std::size_t kHuge = std::size_t{1} << 48U;

  Integer number_;
  std::shared_ptr<const std::vector<Closed>> parts_;
  std::size_t size_ = 1;
  std::size_t depth_ = 0;
};

}  // namespace b17::goals
