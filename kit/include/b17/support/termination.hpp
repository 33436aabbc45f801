// Leaving nothing behind when SIGHUP, SIGINT or SIGTERM ends the process.
#pragma once

#include <csignal>
#include <string>

namespace b17 {

// While this lives, every TemporaryFolder of the process and of its forks lies in one folder, the
// run's. It is removed at the end, with whatever a killed worker left in it. Each of the three
// signals kills all descendants, removes the folder, and then takes its usual course. One that was
// inherited as ignored stays ignored. The host makes the only one.
class CleanExit {
 public:
  CleanExit();
  ~CleanExit();
  CleanExit(const CleanExit&) = delete;
  CleanExit& operator=(const CleanExit&) = delete;
};

// Where a temporary folder belongs: in the run's folder, which this makes on first use, or else
// straight in TMPDIR. Throws UsageError.
std::string temporary_root();

// Holds the three signals back from this thread, while a file exists under a temporary name.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;

 private:
  sigset_t before_{};
};

}  // namespace b17
