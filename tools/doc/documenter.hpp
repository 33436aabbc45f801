// Finds the modules that a request means, and shows them.
#pragma once

#include <string>
#include <vector>

#include "b17/kit/roles/documenter.hpp"
#include "b17/pipeline.hpp"

namespace b17::doc {

// It only parses, so a page says what a module claims and not that it is proved.
class ParsingDocumenter final : public Documenter {
 public:
  explicit ParsingDocumenter(Pipeline& pipeline) : pipeline_(pipeline) {}

  ModuleDoc read(const SourcePtr& source) const override;
  std::vector<ModuleDoc> library() const override;
  std::string markdown(const DocRequest& request) const override;

 private:
  ModuleDoc read_std(const std::string& name) const;

  Pipeline& pipeline_;
};

}  // namespace b17::doc
