// The path and the name under which version 0.1 released this.
#pragma once

#include "b17/kit/linking.hpp"

namespace b17 {

inline Checked check_modules(Pipeline& pipeline, const std::vector<TreePtr>& trees) {
  return link_modules(pipeline, trees);
}

}  // namespace b17
