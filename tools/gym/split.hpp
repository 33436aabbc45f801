// Which problems are kept out of training, and the secret behind that and the held-out inputs.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tasks.hpp"

namespace b17::gym {

class Split {
 public:
  // With no secret: anyone can draw its inputs.
  Split() = default;
  // Throws UsageError unless the secret is the one that the file names.
  Split(const std::string& path, const std::string& secret_path);
  // Writes a split of the catalog's tasks, and a new secret unless that file is there already.
  static void create(Catalog& catalog, const std::string& path, const std::string& secret_path);

  const std::optional<std::string>& secret_sha256() const { return secret_sha256_; }
  // Changes with anything that the seeds or the sides depend on.
  std::string digest() const;

  std::string problem(const std::string& task_id) const;
  // `test` or `slice` for a held-out task, by the rule that holds it out; otherwise `train`.
  std::string_view side(const std::string& task_id) const;
  // Each purpose gets inputs of its own.
  std::uint64_t seed(std::string_view purpose, const Task& task) const;

 private:
  std::uint64_t mac(std::initializer_list<std::string_view> parts) const;

  static constexpr std::size_t kSecretBytes = 32;
  static std::string read_secret(const std::string& path);

  std::string secret_ = std::string(kSecretBytes, '\0');
  std::optional<std::string> secret_sha256_;
  std::vector<std::string> test_;
  std::map<std::string, std::string> problems_;
};

}  // namespace b17::gym
