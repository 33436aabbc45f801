#include "b17/support/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <cstdlib>
#include <memory>
#include <string>

#include "b17/support/wording.hpp"

namespace b17 {
namespace {

spdlog::level::level_enum wanted_level() {
  const char* name = std::getenv("B17_LOG");
  if (name == nullptr) return spdlog::level::info;
  // spdlog reads any unknown name as `off`, which would hide warnings after a slip.
  const auto level = spdlog::level::from_str(name);
  return level == spdlog::level::off && std::string_view(name) != "off" ? spdlog::level::info
                                                                        : level;
}

void log_at(spdlog::level::level_enum level, std::string_view message) {
  static const auto wanted = wanted_level();
  if (level < wanted) return;
  // Messages are rare. A logger for each shares no lock that a fork could leave held.
  spdlog::logger logger("b17c", std::make_shared<spdlog::sinks::stderr_sink_st>());
  logger.set_level(wanted);
  logger.set_pattern(level == spdlog::level::info ? "%n: %v" : "%n: %l: %v");
  const std::string text = printable(message);
  logger.log(level, spdlog::string_view_t(text));
}

}  // namespace

void log_warning(std::string_view message) { log_at(spdlog::level::warn, message); }
void log_info(std::string_view message) { log_at(spdlog::level::info, message); }
void log_debug(std::string_view message) { log_at(spdlog::level::debug, message); }

}  // namespace b17
