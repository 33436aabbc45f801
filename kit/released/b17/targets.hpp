// The path under which version 0.1 released this header.
#pragma once

#include "b17/kit/targets.hpp"
