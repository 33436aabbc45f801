// The fields of a JSON object that an agent wrote.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/json.hpp"

namespace b17::agent {

// Every mistake is a UsageError that names the field. Null counts as absent.
class Fields {
 public:
  // `value` must outlive this. `what` names it in errors.
  Fields(const json::value& value, std::string what, const std::vector<std::string_view>& allowed);

  std::optional<std::string> text(std::string_view key) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<std::int64_t> integer(std::string_view key, std::int64_t min,
                                      std::int64_t max) const;
  std::optional<std::string> choice(std::string_view key,
                                    const std::vector<std::string_view>& allowed) const;
  const json::array& array(std::string_view key) const;
  const json::value* find(std::string_view key) const;

  template <typename T>
  T required(std::optional<T> value, std::string_view key) const {
    if (!value) fail(key, "is missing");
    return std::move(*value);
  }
  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

 private:
  const json::object* object_;
  std::string what_;
};

}  // namespace b17::agent
