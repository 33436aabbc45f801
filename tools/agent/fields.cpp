#include "fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "session.hpp"

namespace b17::agent {

Fields::Fields(const json::value& value, std::string what,
               const std::vector<std::string_view>& allowed)
    : object_(value.if_object()), what_(std::move(what)) {
  if (object_ == nullptr) throw UsageError(what_ + " must be a JSON object");
  for (const auto& field : *object_) {
    const std::string_view key = field.key();
    if (std::ranges::find(allowed, key) != allowed.end()) continue;
    const std::string all = fmt::format("; it takes {}", fmt::join(allowed, ", "));
    fail(shorten(key, 40), "is unknown" + did_you_mean(key, allowed, all));
  }
}

const json::value* Fields::find(std::string_view key) const {
  const json::value* value = object_->if_contains(key);
  return value == nullptr || value->is_null() ? nullptr : value;
}

std::optional<std::string> Fields::text(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) fail(key, "must be a string");
  return std::string(value->as_string());
}

std::optional<bool> Fields::flag(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_bool()) fail(key, "must be true or false");
  return value->as_bool();
}

std::optional<std::int64_t> Fields::integer(std::string_view key, std::int64_t min,
                                            std::int64_t max) const {
  const json::value* value = find(key);
  if (value == nullptr) return std::nullopt;
  boost::system::error_code error;
  const auto number = value->to_number<std::int64_t>(error);
  if (error || number < min || number > max) {
    fail(key, fmt::format("must be an integer from {} to {}", min, max));
  }
  return number;
}

std::optional<std::string> Fields::choice(std::string_view key,
                                          const std::vector<std::string_view>& allowed) const {
  std::optional<std::string> chosen = text(key);
  if (chosen && std::ranges::find(allowed, *chosen) == allowed.end()) {
    fail(key, fmt::format("must be one of {}", fmt::join(allowed, ", ")));
  }
  return chosen;
}

const json::array& Fields::array(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr || !value->is_array()) fail(key, "must be an array");
  return value->as_array();
}

void Fields::fail(std::string_view key, std::string_view problem) const {
  throw UsageError(fmt::format("{}: `{}` {}", what_, key, problem));
}

}  // namespace b17::agent
