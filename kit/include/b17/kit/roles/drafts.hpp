// The role that opens a project as an editor has it, with text that is not saved yet.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/stage.hpp"

namespace b17 {

class DraftReader : public Stage {
 public:
  static constexpr std::string_view kRole = "drafts";
  // The text that stands in for the file at a path, if any does.
  using DraftOf = std::function<std::optional<std::string>(const std::string& path)>;

  // As ProjectReader::open. Dependencies are pinned, and so are read from disk.
  virtual std::vector<Target> open(const std::string& manifest_path, const DraftOf& draft_of) = 0;
};

}  // namespace b17
