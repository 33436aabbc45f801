// `b17.lock` (interface 7): the hashes of the specs that were signed when it was written.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace b17::project {

struct Pin {
  std::string module;
  std::string name;
  std::string spec;  // its hash
};

struct Lockfile {
  std::vector<Pin> pins;
  std::string
      sha256;  // of the text that `b17c lock` writes for them, whatever a checkout did to it
};

std::string lockfile_path(const std::string& manifest_path);
// Nothing if there is none. Throws UsageError if it is damaged or of another version.
std::optional<Lockfile> read_lockfile(const std::string& path);
std::string lockfile_text(const std::vector<Pin>& pins);

}  // namespace b17::project
