// Running other programs. Arguments go to them as they are: no shell reads them.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace b17 {

struct ProcessRequest {
  std::vector<std::string> command;  // the program, by path or on PATH, and its arguments
  std::string input;
  std::string folder;                                            // by default, the current one
  std::vector<std::pair<std::string, std::string>> environment;  // added to this process's
  std::optional<std::chrono::milliseconds> timeout;  // then it and its children are killed
  std::size_t max_output = std::size_t{256} << 20U;  // likewise
  std::size_t max_memory = 0;                        // bytes of address space; 0 for no cap
};

struct ProcessResult {
  int exit_code = -1;  // -1 if a signal ended it
  int signal = 0;
  bool timed_out = false;
  bool output_cut = false;
  std::string out;
  std::string err;
};

std::optional<std::string> find_program(const std::string& name);
// Throws UsageError if it can't be started.
ProcessResult run_process(const ProcessRequest& request);
// Runs a program on this process's own standard streams, and gives its exit code as a shell would.
int run_attached(const std::vector<std::string>& command);

// A running program to exchange lines with. It is killed when this is dropped.
class Dialogue {
 public:
  explicit Dialogue(const ProcessRequest& request);
  ~Dialogue();
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;

  // False once the program has stopped reading.
  bool send(std::string_view text);
  // Without its newline. Nothing at the end of its output, or after the request's timeout.
  std::optional<std::string> read_line();
  int pid() const;
  // Closes its input, and waits for it to end.
  ProcessResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace b17
