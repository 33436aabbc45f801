// The five checks that a task must pass to be trained on.
#pragma once

#include <string>

#include "b17/support/json.hpp"
#include "gym.hpp"

namespace b17::gym {

struct AdmissionOptions {
  unsigned jobs = 1;
  json::array reviewed;  // entries of check 4's `differ`
};

// `{task, spec_sha256, "1"…"5", enters}`. Throws Fault if the verifier's run can't be trusted.
json::object admit(Gym& gym, const std::string& task_id, const AdmissionOptions& options);

}  // namespace b17::gym
