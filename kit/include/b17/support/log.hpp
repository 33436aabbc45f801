// Messages on standard error. B17_LOG=debug shows them all.
#pragma once

#include <string_view>

namespace b17 {

void log_warning(std::string_view message);
void log_info(std::string_view message);
void log_debug(std::string_view message);

}  // namespace b17
