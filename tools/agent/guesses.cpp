#include "guesses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace b17::agent {
namespace {

constexpr std::size_t kMostGuesses = 20;

using Variables = std::vector<const Variable*>;

bool holds_variable(const Variables& variables, const Variable& variable) {
  return std::ranges::find(variables, &variable) != variables.end();
}

void flatten_and(Term term, std::vector<Term>& conjuncts) {
  if (term.kind() != Kind::And) return conjuncts.push_back(term);
  for (const Term operand : term.operands()) flatten_and(operand, conjuncts);
}

// What its `let-mut` gave it, if that was an expression.
Term initial_value(const Variable& variable) {
  const Term statement = variable.declaration.parent();
  return statement.kind() == Kind::LetMut ? statement.back() : Term();
}

class Guesser {
 public:
  Guesser(const Module& module, Term statement)
      : module_(module), statement_(statement), loop_(statement) {
    std::vector<Term> stated;
    for (const Term invariant : loop_.invariants) flatten_and(invariant, stated);
    for (const Term conjunct : stated) known_.insert(print(conjunct));
    walk(statement, [this](Term term) { note_write(term); });
  }

  std::vector<std::string> guess() && {
    for (const Variable* counter : counters_) from_start(*counter);
    std::vector<Term> tests;
    flatten_and(loop_.condition, tests);
    for (const Term test : tests) from_test(test);
    for (const Variable* vector : vectors_) from_length(*vector);
    walk(statement_.item(), [this](Term term) { from_index(term); });
    for (const Variable* counter : counters_) {
      for (const Variable* other : counters_) {
        if (other != counter) add("<=", counter->name, other->name);
      }
    }
    return std::move(guesses_);
  }

 private:
  void add(std::string_view relation, std::string_view left, std::string_view right) {
    std::string guess = fmt::format("({} {} {})", relation, left, right);
    if (guesses_.size() < kMostGuesses && known_.insert(guess).second) {
      guesses_.push_back(std::move(guess));
    }
  }

  bool is_in_scope(const Variable& variable) const {
    if (variable.role == Variable::Role::Parameter) return true;
    if (variable.declaration.span().begin > statement_.span().begin) return false;
    Term declarer = variable.declaration;
    while (declarer && !is_statement(declarer.kind()) && declarer.kind() != Kind::Pattern) {
      declarer = declarer.parent();
    }
    return variable.role != Variable::Role::Binder && declarer &&
           declarer.parent().span().end >= statement_.span().end;
  }

  void note_write(Term term) {
    const Kind kind = term.kind();
    if (kind != Kind::Set && kind != Kind::SetIdx && kind != Kind::Push && kind != Kind::Replace) {
      return;
    }
    const Variable& variable = module_.variable(place_root(term[1]));
    if (!is_in_scope(variable)) return;
    if (!variable.type.is_integer() && !variable.type.is_sequence()) return;
    Variables& group = variable.type.is_integer() ? counters_ : vectors_;
    if (!holds_variable(group, variable)) group.push_back(&variable);
  }

  // Whether an invariant of the loop can hold it with no goal of its own.
  bool is_plain(Term term) const {
    const auto plain_operands = [&] {
      return std::ranges::all_of(term.operands(), [this](Term part) { return is_plain(part); });
    };
    switch (term.kind()) {
      case Kind::Integer:
        return true;
      case Kind::Variable:
        return is_in_scope(module_.variable(term));
      case Kind::Add:
      case Kind::Subtract:
      case Kind::Len:
        return plain_operands();
      default:
        return false;
    }
  }

  bool is_counter(Term term) const {
    return term.kind() == Kind::Variable && holds_variable(counters_, module_.variable(term));
  }

  // Every `set` of it in the loop is `(set x (STEP x e))`.
  bool moves_only_by(const Variable& counter, Kind step) const {
    bool only = true;
    walk(statement_, [&](Term term) {
      if (term.kind() != Kind::Set || &module_.variable(term[1]) != &counter) return;
      only = only && term[2].kind() == step && term[2][1].text() == counter.name;
    });
    return only;
  }

  void from_start(const Variable& counter) {
    add("<=", "0", counter.name);
    const Term start = initial_value(counter);
    if (!start || !is_plain(start)) return;
    if (!moves_only_by(counter, Kind::Subtract)) add("<=", print(start), counter.name);
    if (!moves_only_by(counter, Kind::Add) && start.text() != "0") {
      add("<=", counter.name, print(start));
    }
  }

  // The last pass may take a counter one step past the loop's test.
  void from_test(Term test) {
    const Kind kind = test.kind();
    if (kind < Kind::NotEqual || kind > Kind::GreaterEqual) return;
    if (!is_plain(test[1]) || !is_plain(test[2])) return;
    const bool reversed = kind == Kind::Greater || kind == Kind::GreaterEqual;
    const std::string low = print(test[reversed ? 2 : 1]);
    const std::string high = print(test[reversed ? 1 : 2]);
    if (kind == Kind::NotEqual) add("<=", high, low);
    if (kind != Kind::LessEqual && kind != Kind::GreaterEqual) add("<=", low, high);
    if (kind != Kind::NotEqual) add("<=", low, fmt::format("(+ {} 1)", high));
  }

  void from_length(const Variable& vector) {
    const std::string length = fmt::format("(len {})", vector.name);
    const Term start = initial_value(vector);
    if (start && start.kind() == Kind::Variable && is_plain(start)) {
      return add("==", length, fmt::format("(len {})", start.text()));
    }
    if (start && start.kind() == Kind::SeqBuild && is_plain(start[1])) {
      return add("==", length, print(start[1]));
    }
    for (const Variable* counter : counters_) {
      add("<=", length, counter->name);
      add("==", length, counter->name);
      add("==", length, fmt::format("(+ {} 1)", counter->name));
    }
  }

  void from_index(Term term) {
    if (term.kind() != Kind::Idx && term.kind() != Kind::SetIdx && term.kind() != Kind::Take)
      return;
    if (!is_plain(term[1]) || !is_counter(term[2])) return;
    const std::string length = fmt::format("(len {})", term[1].text());
    const std::string at_most = fmt::format("(<= {} {})", term[2].text(), length);
    // A counter that runs up to the length doesn't stay below it.
    if (known_.contains(at_most)) return;
    add("<=", term[2].text(), length);
    add("<", term[2].text(), length);
  }

  const Module& module_;
  Term statement_;
  Loop loop_;
  Variables counters_;
  Variables vectors_;
  std::set<std::string> known_;
  std::vector<std::string> guesses_;
};

}  // namespace

std::vector<std::string> guess_bounds(const Module& module, Term loop) {
  return Guesser(module, loop).guess();
}

}  // namespace b17::agent
