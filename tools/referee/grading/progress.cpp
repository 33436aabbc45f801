#include "grading/progress.hpp"

#include <fmt/core.h>

namespace b17::referee {

std::string Progress::activity() const {
  switch (step_.load()) {
    case Step::Reading:
      return "reading the task and the submission";
    case Step::Checking:
      return "assembling and checking";
    case Step::Proving:
      return "proving";
    case Step::Compiling:
      return "compiling";
    case Step::Running:
      return "running";
    case Step::Measuring:
      break;
  }
  return "measuring growth";
}

std::string Progress::status() const {
  if (total_ == 0) return activity();
  return fmt::format("{}: {} of {} goals", activity(), done_.load(), total_.load());
}

}  // namespace b17::referee
