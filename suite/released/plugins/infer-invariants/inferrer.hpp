// The stage: finds the items that fail, searches each, and says what it found.
#pragma once

#include <b17/pipeline.hpp>
#include <b17/stages/front.hpp>
#include <utility>
#include <vector>

#include "settings.hpp"

namespace b17::infer {

class Inferrer : public Rewriter {
 public:
  Inferrer(Pipeline& pipeline, Settings settings)
      : pipeline_(pipeline), settings_(std::move(settings)) {}

  Rewritten rewrite(const ModulePtr& module) override;

 private:
  using Items = std::vector<const Item*>;

  // Those of `items` whose namesakes in `module` have a goal that doesn't prove.
  Items failing(const ModulePtr& module, const Items& items, bool quick) const;

  Pipeline& pipeline_;
  Settings settings_;
};

}  // namespace b17::infer
