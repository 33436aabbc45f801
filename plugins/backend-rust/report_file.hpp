// The file of `build --report`: reports that cover the program, to which the binary is added.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "b17/command.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"

namespace b17::backend_rust {

class ReportFile {
 public:
  // Nothing if there is no such file yet. It holds one report or an array of them, as `verify`
  // writes. Throws UsageError unless they cover the module and all that it rests on.
  static std::optional<ReportFile> open(const Invocation& invocation, const std::string& path,
                                        const ModulePtr& module);
  // A new one, from a verification of the whole program.
  static ReportFile create(const Invocation& invocation, const std::string& path,
                           const Verification& verification);

  // Adds `backend` to the reports on the built module, and warns of its defs that they leave out.
  void write(const Module& built, json::object backend);

 private:
  // One of the file's reports that is about the program.
  struct Match {
    std::size_t index = 0;
    std::optional<json::object> confirmation;  // a new report, where it took one to accept this
  };

  ReportFile(std::string path, json::value content);

  std::optional<std::size_t> find_report_on(Pipeline& pipeline, const ModulePtr& module) const;
  void accept(const Invocation& invocation, std::size_t index, const ModulePtr& module);
  void note_covered(const Module& module, const json::value& report);
  [[noreturn]] void refuse(const std::string& reason) const;

  std::string path_;
  bool is_array_;
  json::array reports_;
  std::vector<Match> matches_;
  std::set<std::string, std::less<>> covered_;  // names of items
};

}  // namespace b17::backend_rust
