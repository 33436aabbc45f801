#include "responses.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "b17/kit/bit_vector_digits.hpp"

namespace b17::smt_process {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::size_t kNowhere = std::string_view::npos;

// Where the token at `start` ends; nowhere if its quote is never closed.
std::size_t token_end(std::string_view text, std::size_t start) {
  const char first = text[start];
  if (first == '(' || first == ')') return start + 1;
  if (first == '"' || first == '|') {
    // A doubled quote reads as two strings, which does no harm.
    const std::size_t close = text.find(first, start + 1);
    return close == kNowhere ? kNowhere : close + 1;
  }
  return std::min(text.find_first_of(first == ';' ? "\n" : " \t\r\n()\"|;", start), text.size());
}

std::string_view unquoted(std::string_view token) {
  const bool quoted = token.front() == '"' || token.front() == '|';
  return quoted ? token.substr(1, token.size() - 2) : token;
}

// The value that ends a pair, given the tokens before its closing parenthesis.
std::optional<Integer> last_value(std::span<const std::string_view> tokens) {
  const std::string_view last = tokens.back();
  if (last == "true" || last == "false") return Integer(last == "true" ? 1 : 0);
  if (last.starts_with("#b")) return smt::signed_value(last.substr(2), 1);
  if (last.starts_with("#x")) return smt::signed_value(last.substr(2), 4);
  if (last != ")") return Integer::parse(last);
  if (tokens.size() < 4) return std::nullopt;
  const std::span<const std::string_view> list = tokens.last(4);
  if (list[0] != "(" || list[1] != "-") return std::nullopt;
  const std::optional<Integer> magnitude = Integer::parse(list[2]);
  return magnitude ? std::optional(-*magnitude) : std::nullopt;
}

}  // namespace

std::optional<std::vector<Response>> read_responses(std::string_view output) {
  std::vector<Response> responses;
  Response open;
  std::size_t opened_at = 0;
  int depth = 0;
  for (std::size_t at = output.find_first_not_of(kBlanks); at != kNowhere;) {
    const std::size_t end = token_end(output, at);
    if (end == kNowhere) return std::nullopt;
    const std::string_view token = output.substr(at, end - at);
    if (depth == 0) opened_at = at;
    at = output.find_first_not_of(kBlanks, end);
    if (token.front() == ';' || (depth == 0 && token == "success")) continue;

    if (token == "(") ++depth;
    if (token == ")" && --depth < 0) return std::nullopt;
    open.tokens.push_back(token);
    if (depth > 0) continue;
    open.text = output.substr(opened_at, end - opened_at);
    responses.push_back(std::exchange(open, {}));
  }
  if (depth != 0) return std::nullopt;
  return responses;
}

std::optional<std::uint64_t> count_after(const Response& response, std::string_view key) {
  for (std::size_t at = 1; at < response.tokens.size(); ++at) {
    if (unquoted(response.tokens[at - 1]) != key) continue;
    // Z3 prints a count past 32 bits with a fraction.
    const std::string_view number = unquoted(response.tokens[at]);
    const std::optional<Integer> count = Integer::parse(number.substr(0, number.find('.')));
    if (count && count->fits_i64() && count->sign() >= 0) return count->to_i64();
  }
  return std::nullopt;
}

std::vector<std::optional<Integer>> values_in(const Response& response) {
  std::vector<std::optional<Integer>> values;
  int depth = 0;
  for (std::size_t at = 0; at < response.tokens.size(); ++at) {
    if (response.tokens[at] == "(") ++depth;
    if (response.tokens[at] == ")" && --depth == 1) {
      values.push_back(last_value(std::span(response.tokens).first(at)));
    }
  }
  return values;
}

}  // namespace b17::smt_process
