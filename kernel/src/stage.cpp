#include "b17/stage.hpp"

namespace b17 {

Stage::~Stage() = default;

}  // namespace b17
