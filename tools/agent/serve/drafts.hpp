// Modules that were sent as text and given a name, so that later calls need not send them again.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "b17/errors.hpp"
#include "b17/source.hpp"
#include "b17/support/text.hpp"

namespace b17::agent {

class Drafts {
 public:
  // The drafts that were used longest ago make room.
  void keep(std::string_view name, const SourcePtr& source) {
    std::erase_if(drafts_, [&](const Draft& draft) { return draft.name == name; });
    drafts_.push_back({std::string(name), source});
    while (drafts_.size() > kMostDrafts || bytes() > kMostBytes) drafts_.pop_front();
  }

  SourcePtr get(std::string_view name) {
    const auto found = std::ranges::find(drafts_, name, &Draft::name);
    if (found == drafts_.end()) {
      throw UsageError(
          fmt::format("there is no draft `{}`; send it with `source`", shorten(name, 60)));
    }
    SourcePtr source = found->source;
    keep(name, source);
    return source;
  }

 private:
  struct Draft {
    std::string name;
    SourcePtr source;  // whose name may add an extension, to fix its notation
  };

  static constexpr std::size_t kMostDrafts = 64;
  static constexpr std::size_t kMostBytes = 4 * kMaxSourceBytes;

  std::size_t bytes() const {
    std::size_t total = 0;
    for (const Draft& draft : drafts_) total += draft.name.size() + draft.source->text.size();
    return total;
  }

  std::deque<Draft> drafts_;
};

}  // namespace b17::agent
