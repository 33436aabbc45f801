#include "program/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

namespace b17::goals {
namespace {

constexpr std::size_t kMaxParts = 48;
constexpr std::size_t kMaxUnfoldings = 4;

class ClauseSplitter {
 public:
  explicit ClauseSplitter(Translator& translator) : translator_(translator) {}

  std::vector<GoalPart> run(const std::vector<Term>& clauses, Scope scope,
                            const Arguments& arguments, const std::optional<Scope>& outer) && {
    scope.observer = nullptr;
    if (outer) scopes_.push_back(&*outer);
    scopes_.push_back(&scope);
    for (const Term clause : clauses) split(clause, scope, arguments);
    if (parts_.size() == 1 && parts_.front().through.empty()) parts_.clear();
    return std::move(parts_);
  }

 private:
  void split(Term term, Scope& scope, const Arguments& arguments) {
    const auto under = [&](Formula test, Term part) {
      const Scope::Within reached(scope, test);
      split(part, scope, arguments);
    };
    if (parts_.size() >= kMaxParts) {
      add(term, scope, arguments);
      return;
    }
    if (term.kind() == Kind::And) {
      split(term[1], scope, arguments);
      split(term[2], scope, arguments);
    } else if (term.kind() == Kind::Implies && splits(term[2])) {
      under(translator_.value(term[1], scope), term[2]);
    } else if (term.kind() == Kind::Forall && splits(term[2])) {
      const Scope::Within inside(scope, translator_.bind(term[1], scope));
      split(term[2], scope, arguments);
    } else if (term.kind() == Kind::If) {
      const Formula test = translator_.value(term[1], scope);
      under(test, term[2]);
      under(!test, term[3]);
    } else if (term.kind() == Kind::Match) {
      const Formula subject = translator_.value(term[1], scope);
      for (const Term arm : term.children(2))
        under(translator_.match(arm[1], subject, scope), arm[2]);
    } else if (unfolds(term)) {
      unfold(term, scope, arguments);
    } else if (term.kind() != Kind::True) {
      add(term, scope, arguments);
    }
  }

  // A quantifier or an implication with only one part says more when it is shown whole.
  bool splits(Term term) const {
    if (term.kind() == Kind::Implies || term.kind() == Kind::Forall) return splits(term[2]);
    return term.kind() == Kind::And || term.kind() == Kind::If || term.kind() == Kind::Match ||
           unfolds(term);
  }

  bool unfolds(Term term) const {
    if (term.kind() != Kind::Apply || through_.size() >= kMaxUnfoldings) return false;
    const Item& function = *translator_.module().meaning(term).item;
    return function.origin != Origin::Core && std::ranges::count(through_, function.name) == 0;
  }

  void unfold(Term term, Scope& scope, const Arguments& arguments) {
    const Item& function = *translator_.module().meaning(term).item;
    Scope inside(function, translator_.values(term.operands(), scope), scope);
    through_.emplace_back(function.name);
    scopes_.push_back(&inside);
    split(function.body[1], inside, Arguments(arguments, term));
    scopes_.pop_back();
    through_.pop_back();
  }

  void add(Term term, Scope& scope, const Arguments& arguments) {
    Formula claim = translator_.value(term, scope);
    for (const Scope* around : std::views::reverse(scopes_)) claim = around->close(claim);
    parts_.push_back(
        {arguments.text(term), through_, implies(translator_.theory().all_of(earlier_), claim)});
    earlier_.push_back(claim);
  }

  Translator& translator_;
  std::vector<const Scope*> scopes_;  // outermost first
  std::vector<std::string> through_;
  Formulas earlier_;
  std::vector<GoalPart> parts_;
};

}  // namespace

Splitter split_clauses(Path& path, std::vector<Term> clauses, const Scope& inner,
                       const Arguments& arguments, const Scope* outer) {
  if (!path.explains()) return {};
  return [&translator = path.translator(), clauses = std::move(clauses), inner, arguments,
          around = outer != nullptr ? std::optional(*outer) : std::nullopt] {
    return ClauseSplitter(translator).run(clauses, inner, arguments, around);
  };
}

void prove_both(Path& path, GoalSite site, const Scope& scope, const Conjunct& first,
                const Conjunct& second) {
  if (site.text.empty()) site.text = fmt::format("(and {} {})", first.text, second.text);
  Splitter splitter;
  if (path.explains()) {
    splitter = [parts = std::vector<GoalPart>{{first.text, {}, scope.close(first.claim)},
                                              {second.text, {}, scope.close(second.claim)}}] {
      return parts;
    };
  }
  path.prove(std::move(site), scope.close(first.claim && second.claim), std::move(splitter));
}

}  // namespace b17::goals
