// Modules that were sent as text and given a name, so that later calls need not send them again.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <string_view>

#include "b17/errors.hpp"
#include "b17/source.hpp"
#include "b17/support/text.hpp"

namespace b17::agent {

class Drafts {
 public:
  // Under the source's name. The drafts that were used longest ago make room.
  void keep(const SourcePtr& source) {
    std::erase_if(drafts_, [&](const SourcePtr& draft) { return draft->name == source->name; });
    drafts_.push_back(source);
    while (drafts_.size() > kMostDrafts || bytes() > kMostBytes) drafts_.pop_front();
  }

  SourcePtr get(std::string_view name) {
    const auto found = std::ranges::find(drafts_, name, &Source::name);
    if (found == drafts_.end()) {
      throw UsageError(
          fmt::format("there is no draft `{}`; send it with `source`", shorten(name, 60)));
    }
    SourcePtr source = *found;
    keep(source);
    return source;
  }

 private:
  static constexpr std::size_t kMostDrafts = 64;
  static constexpr std::size_t kMostBytes = 4 * kMaxSourceBytes;

  std::size_t bytes() const {
    std::size_t total = 0;
    for (const SourcePtr& draft : drafts_) total += draft->name.size() + draft->text.size();
    return total;
  }

  std::deque<SourcePtr> drafts_;
};

}  // namespace b17::agent
