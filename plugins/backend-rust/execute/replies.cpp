#include "execute/replies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/escapes.hpp"
#include "b17/support/text.hpp"
#include "b17/types.hpp"

namespace b17::backend_rust {
namespace {

[[noreturn]] void garbled(std::string_view text) {
  constexpr std::size_t kShownBytes = 200;
  throw Fault(fmt::format("the Rust binary printed `{}`, which is no part of a trace",
                          shorten(text, kShownBytes)));
}

// Takes all before `separator` off `text`, and the separator too.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
  return taken;
}

Integer read_number(std::string_view word) {
  const auto number = Integer::parse(word);
  if (!number || !(number->fits_i64() || IntegerFormat{64, false}.holds(*number))) garbled(word);
  return *number;
}

Value read_scalar(std::string_view word) {
  if (word == "true" || word == "false") return Value::boolean(word == "true");
  return Value::integer(read_number(word));
}

struct OpenList {
  std::string_view head;
  Values parts;

  Value close() {
    if (head == "seq-lit") return Value::sequence(std::move(parts));
    if (head == "tuple") return Value::tuple(std::move(parts));
    if (head.starts_with('|')) head = head.substr(1, head.size() - 2);
    return Value::data(std::string(head), std::move(parts));
  }
};

// With a stack of its own, since a list may have millions of links.
Values read_values(std::string_view text) {
  std::vector<OpenList> open(1);
  while (!text.empty()) {
    const std::string_view piece = take_until(text, " ");
    const std::string_view word = piece.substr(0, piece.find(')'));
    if (word.starts_with('(')) {
      open.push_back({.head = word.substr(1)});
    } else {
      open.back().parts.push_back(read_scalar(word));
    }
    for (std::size_t closed = word.size(); closed < piece.size(); ++closed) {
      if (open.size() == 1) garbled(piece);
      Value value = open.back().close();
      open.pop_back();
      open.back().parts.push_back(std::move(value));
    }
  }
  if (open.size() != 1) garbled(open.back().head);
  return std::move(open.front().parts);
}

std::string read_message(std::string_view literal) {
  if (literal.size() < 2) garbled(literal);
  return unescape(literal);
}

void read_error(std::string_view text, Trace& trace) {
  const std::string_view name = take_until(text, " at ");
  const auto family = parse_family(name);
  if (!family) garbled(name);
  trace.failure = {.family = *family, .node = std::string(take_until(text, ": "))};
  trace.detail = text;
}

}  // namespace

bool read_reply(std::string_view line, Trace& trace) {
  std::string_view rest = line;
  const std::string_view head = take_until(rest, " ");
  if (head == "print") {
    trace.printed.push_back(read_number(rest).to_i64());
    return false;
  }
  if (head == "ok") {
    trace.results = read_values(rest);
  } else if (head == "panic") {
    trace.outcome = Outcome::Panic;
    trace.detail = read_message(rest);
  } else if (head == "err") {
    trace.outcome = Outcome::Err;
    read_error(rest, trace);
  } else if (head == "refused:") {
    throw UsageError(std::string(rest));
  } else {
    garbled(line);
  }
  return true;
}

}  // namespace b17::backend_rust
