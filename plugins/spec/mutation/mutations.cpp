#include "mutation/mutations.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "b17/support/integer.hpp"

namespace b17::spec {
namespace {

constexpr std::array<std::pair<Kind, Kind>, 5> kExchanges = {{{Kind::Less, Kind::LessEqual},
                                                              {Kind::Greater, Kind::GreaterEqual},
                                                              {Kind::Equal, Kind::NotEqual},
                                                              {Kind::Add, Kind::Subtract},
                                                              {Kind::And, Kind::Or}}};

bool is_ghost(const Module& module, Term term) {
  const Kind kind = term.kind();
  if (kind == Kind::Call) return module.meaning(term).item->kind == Kind::Lemma;
  return kind == Kind::Invariant || kind == Kind::Decreases ||
         (kind >= Kind::Assert && kind <= Kind::Obtain);
}

Splice replacing(Term term, std::string text) {
  return {term.span().begin, term.span().end, std::move(text)};
}

Mutation with_operator(Term term, Kind kind) {
  return {term, fmt::format("({} {} {})", keyword(kind), print(term[1]), print(term[2])),
          replacing(term[0], std::string(keyword(kind)))};
}

Mutation with_arms_swapped(const Module& module, Term term) {
  const Span& first = term[2].span();
  const Span& second = term[3].span();
  const std::string gap = module.source()->text.substr(first.end, second.begin - first.end);
  return {term,
          fmt::format("(if {} {} {})", print(term[1]), print(term[3]), print(term[2])),
          {first.begin, second.end, fmt::format("{}{}{}", term[3].text(), gap, term[2].text())}};
}

void collect(const Module& module, Term term, std::vector<Mutation>& found) {
  if (is_ghost(module, term)) return;
  const Kind kind = term.kind();
  const auto replace = [&](const std::string& text) {
    found.push_back({term, text, replacing(term, text)});
  };
  for (const auto& [one, other] : kExchanges) {
    if (kind == one || kind == other)
      found.push_back(with_operator(term, kind == one ? other : one));
  }
  if (kind == Kind::Integer) {
    for (const int step : {1, -1}) replace((*Integer::parse(term.text()) + step).str());
  }
  if (kind == Kind::If || kind == Kind::IfStmt) found.push_back(with_arms_swapped(module, term));
  if (kind == Kind::Set || kind == Kind::SetIdx || kind == Kind::Push || kind == Kind::Print) {
    replace("(block)");
  }
  for (const Term child : term.children()) collect(module, child, found);
}

}  // namespace

std::vector<Mutation> mutations_of(const Module& module, const Item& spec) {
  std::vector<Mutation> found;
  collect(module, spec.body, found);
  return found;
}

}  // namespace b17::spec
