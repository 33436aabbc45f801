// Making and checking signatures with `ssh-keygen -Y`, by the steps that git takes.
#pragma once

#include <ctime>
#include <optional>
#include <string>

#include "b17/support/files.hpp"

namespace b17::signatures {

// The armoured signature. `key` is a private key, or a public one whose other half an agent holds.
std::string ssh_sign(const std::string& key, const std::string& message);

struct KeyCheck {
  std::string principal;  // whose key it is; empty unless the signature is good
  std::string problem;
};

class AllowedSigners {
 public:
  // Throws UsageError if either file can't be read.
  AllowedSigners(std::string path, std::optional<std::string> revoked_keys);
  // `signed_at` is what a key's `valid-after` and `valid-before` are held against.
  KeyCheck check(const std::string& message, const std::string& signature,
                 std::time_t signed_at) const;

 private:
  std::string path_;
  std::optional<std::string> revoked_keys_;
  TemporaryFolder folder_;
  std::string clean_copy_;
};

}  // namespace b17::signatures
