#include "dafny/assembly.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "dafny/bans.hpp"
#include "dafny/tokens.hpp"

namespace b17::gym::dafny {
namespace {

using Run = std::span<const Token>;

constexpr std::size_t kMaxCodeBytes = std::size_t{1} << 20U;

bool is_function_word(const Token& token) {
  return token.text == "function" || token.text == "predicate";
}

bool is_outer_brace(const Token& token) { return token.text == "}" && token.depth == 0; }

// From the declaration of a method, or else of a function, to the end. Any name will do if none is
// given. Empty if there is no such declaration.
Run from_declaration(Run tokens, bool of_method, std::string_view name = {}) {
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at].depth != 0) continue;
    const bool is_method =
        tokens[at].text == "method" && (at == 0 || !is_function_word(tokens[at - 1]));
    if (of_method ? !is_method : !is_function_word(tokens[at])) continue;
    const bool is_compiled = tokens[at + 1].text == "method" && at + 2 < tokens.size();
    if (name.empty() || tokens[at + (is_compiled ? 2 : 1)].text == name) return tokens.subspan(at);
  }
  return {};
}

// Up to and including the first brace that closes at the top; empty if none does.
Run through_body(Run tokens) {
  const auto last = std::ranges::find_if(tokens, is_outer_brace);
  return last == tokens.end() ? Run() : Run(tokens.begin(), last + 1);
}

bool opens_with(Run tokens, Run frozen) {
  return tokens.size() >= frozen.size() &&
         std::ranges::equal(tokens.first(frozen.size()), frozen, {}, &Token::text, &Token::text);
}

void blank_out(std::string& text, Run tokens) {
  const std::size_t length = tokens.back().end() - tokens.front().offset;
  text.replace(tokens.front().offset, length, length, ' ');
}

Score changed(std::string_view name) {
  return {kBanned, fmt::format("`{}` is frozen, and the reply changes it. Restate it exactly as it "
                               "is shown; put further clauses on a helper method.\n",
                               name)};
}

}  // namespace

Contract contract_of(std::string_view program) {
  const std::string clean = without_comments(program);
  const std::vector<Token> tokens = tokens_of(clean);
  const Run method = from_declaration(tokens, true);
  if (method.empty()) throw UsageError("a Dafny task must declare a method");
  const auto body = std::ranges::find(method, "{", &Token::text);
  const std::size_t end = body == method.end() ? program.size() : body->offset;
  return {fmt::format("{}\n", trim(program.substr(0, end))), std::string(method[1].text)};
}

Score assemble(std::string_view contract, std::string_view code) {
  if (code.size() > kMaxCodeBytes) {
    return {stage::kRejected, fmt::format("The code is over {} bytes.\n", kMaxCodeBytes)};
  }
  const std::string clean = without_comments(code);
  const std::vector<Token> tokens = tokens_of(clean);
  if (const auto ban = find_banned(tokens)) {
    return {kBanned, fmt::format("The reply uses {}, which is banned.\n", *ban)};
  }

  const std::string clean_contract = without_comments(contract);
  const std::vector<Token> frozen = tokens_of(clean_contract);
  const Run header = from_declaration(frozen, true);
  std::string rest = clean;
  for (Run functions = Run(frozen).first(frozen.size() - header.size()); !functions.empty();) {
    const Run function = through_body(functions);
    if (function.empty()) throw UsageError("a Dafny task's functions must have bodies");
    functions = functions.subspan(function.size());
    const Run restated = from_declaration(tokens, false, function[1].text);
    if (restated.empty()) continue;
    if (!opens_with(restated, function)) return changed(function[1].text);
    blank_out(rest, restated.first(function.size()));
  }

  const std::string_view name = header[1].text;
  const Run method = from_declaration(tokens, true, name);
  if (method.empty()) return {stage::kNoDef, fmt::format("The reply has no method `{}`.\n", name)};
  const bool is_ghost = method.data() != tokens.data() && (method.data() - 1)->text == "ghost";
  if (!opens_with(method, header) || is_ghost) return changed(name);
  const Run after = method.subspan(header.size());
  if (after.empty()) return {kAxiom, fmt::format("`{}` has no body.\n", name)};
  // Nothing may come between the contract and the body, where it would be part of the contract.
  if (after[0].text != "{" || (after.size() > 1 && after[1].text == ":")) return changed(name);
  const Run body = through_body(after);
  if (body.empty()) return {stage::kRejected, fmt::format("`{}` lacks its last brace.\n", name)};
  blank_out(rest, method.first(header.size() + body.size()));

  Score score;
  score.program =
      fmt::format("{}{}\n{}\n", contract,
                  clean.substr(body[0].offset, body.back().end() - body[0].offset), trim(rest));
  return score;
}

std::string rules() {
  return fmt::format(
      "# Your job\n\nThe Dafny method below has a contract and no body. Write the body, with all "
      "that its proof needs. The verifier is Dafny 2.3.\n\nEnd your reply with one `dafny` fence "
      "that holds the whole method, and any functions, lemmas and helper methods of your own. All "
      "that is shown is frozen: restate the method's contract exactly, and add no clause to it.\n\n"
      "{}\n",
      describe_bans());
}

}  // namespace b17::gym::dafny
