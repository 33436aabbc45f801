// Between the values of a run and plain C++, and how a wrong result is put into words.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/value.hpp"

namespace b17::gym::references {

using Numbers = std::vector<std::int64_t>;
// Why a result is wrong; nothing if it is right.
using Objection = std::optional<std::string>;

std::int64_t number_of(const Value& value);
// The elements of a sequence, or the parts of a tuple.
Numbers numbers_of(const Value& value);

Value value_of(std::int64_t number);
Value value_of(const Numbers& numbers);
Value value_of(const std::optional<std::int64_t>& number);
Value option_of(std::optional<Value> content);

// `meaning` names the right answer, such as `the sum`.
Objection unless_equal(const Value& returned, const Value& right, std::string_view meaning);
// `returned VALUE, but REASON`, with a long value cut short.
std::string returned_but(const Value& returned, std::string_view reason);

}  // namespace b17::gym::references
