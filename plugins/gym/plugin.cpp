#include "b17/plugin.hpp"

namespace b17::gym {
namespace {

void install(Registry& /*registry*/) {}

}  // namespace
}  // namespace b17::gym

B17_PLUGIN(b17::gym::install, .name = "gym",
           .summary = "Tasks, rewards and runs for training and measuring agents")
