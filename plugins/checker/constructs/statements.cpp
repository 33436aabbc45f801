#include "constructs/statements.hpp"

#include <fmt/core.h>

#include <string>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "types/written_types.hpp"

namespace b17::checker {
namespace {

// The `let` or `ghost-let` that binds a variable, if it is one that has a mutable form.
Term immutable_let_of(const Variable& variable) {
  Term binder = variable.declaration.parent();
  if (binder.kind() == Kind::Binding) binder = binder.parent().parent();
  const Kind kind = binder.kind();
  return kind == Kind::Let || kind == Kind::GhostLet || kind == Kind::LetCall ? binder : Term();
}

void report_immutable(Reporter& reporter, Term root, const Variable& variable) {
  Diagnostic& diagnostic = reporter.error(
      root, kImmutable, fmt::format("{} is immutable", quoted(root)),
      fmt::format("copy it into a `{}let-mut` and write to that", variable.ghost ? "ghost-" : ""));
  if (const Term let = immutable_let_of(variable)) {
    const std::string word = fmt::format("{}-mut", let[0].text());
    diagnostic.help = fmt::format("bind it with `{}`, on {}", word, line_of(let, root));
    diagnostic.suggestions.push_back(replacing(let[0], word));
  }
}

void report_wrong_world(Reporter& reporter, Term write, Term root, bool ghost) {
  const char* word = ghost ? "ghost-set" : "set";
  Diagnostic& diagnostic =
      reporter.error(root, kGhostVariable,
                     fmt::format("{} can't write to the {} variable {}", quoted(write[0]),
                                 ghost ? "ghost" : "runtime", quoted(root)),
                     fmt::format("give it a new value with `{}`", word));
  if (write.kind() == Kind::Set || write.kind() == Kind::GhostSet) {
    diagnostic.suggestions.push_back(replacing(write[0], word));
  }
}

}  // namespace

Statements::Statements(Context& context, Scope& scope, const Item& item)
    : context_(context),
      scope_(scope),
      item_(item),
      mode_(item.kind == Kind::Lemma ? Mode::Ghost : Mode::Runtime),
      code_(context, scope, mode_),
      ghost_(context, scope, Mode::Ghost) {}

bool Statements::block(Term owner, Terms statements) {
  const Scope::Block inner(scope_, owner);
  bool reaches_end = true;
  for (const Term term : statements) reaches_end = statement(term) && reaches_end;
  return reaches_end;
}

bool Statements::branch(Term term) {
  const Scope::Block inner(scope_, term);
  return statement(term);
}

bool Statements::statement(Term term) {
  if (mode_ == Mode::Ghost && rejected_in_lemma(term)) return true;
  switch (term.kind()) {
    case Kind::Let:
    case Kind::LetMut:
      let(term, Mode::Runtime);
      return true;
    case Kind::GhostLet:
    case Kind::GhostLetMut:
      let(term, Mode::Ghost);
      return true;
    case Kind::Call:
      bare_call(term);
      return true;
    case Kind::LetCall:
    case Kind::LetMutCall:
      bind_results(term, Mode::Runtime);
      return true;
    case Kind::Set:
      set(term, Mode::Runtime);
      return true;
    case Kind::GhostSet:
      set(term, Mode::Ghost);
      return true;
    case Kind::SetIdx:
    case Kind::Push:
      write_element(term);
      return true;
    case Kind::IfStmt: {
      code_.expect_bool(term[1]);
      const bool then_ends = branch(term[2]);
      return branch(term[3]) || then_ends;
    }
    case Kind::Block:
      return block(term, term.operands());
    case Kind::While:
      loop(term);
      return true;
    case Kind::MatchStmt: {
      bool reaches_end = false;
      code_.for_each_arm(term, [&](Term arm) { reaches_end = statement(arm) || reaches_end; });
      return reaches_end;
    }
    case Kind::Return:
      return_values(term);
      return false;
    case Kind::Panic:
      return false;
    case Kind::Print:
      code_.expect_integer(term[1]);
      return true;
    case Kind::Assert:
      ghost_.expect_bool(term[1]);
      return true;
    case Kind::ForallStmt: {
      const Scope::Block inner(scope_, term);
      scope_.declare_exact(term[1], Variable::Role::Binder);
      call(term[2]);
      return true;
    }
    case Kind::Obtain:
      scope_.declare_exact(term[1], Variable::Role::Local);
      ghost_.expect_bool(term[2]);
      return true;
    default:
      throw Fault(fmt::format("{} is no statement", node_id(term)));
  }
}

bool Statements::rejected_in_lemma(Term term) {
  const Kind kind = term.kind();
  const bool binds = kind == Kind::Let || kind == Kind::LetMut;
  const bool binds_results = kind == Kind::LetCall || kind == Kind::LetMutCall;
  const bool has_ghost_form = binds || kind == Kind::Set;
  const bool returns_values = kind == Kind::Return && !term.operands().empty();
  if (!has_ghost_form && !binds_results && !returns_values && kind != Kind::SetIdx &&
      kind != Kind::Push && kind != Kind::Panic && kind != Kind::Print) {
    return false;
  }
  Diagnostic& diagnostic = context_.reporter.error(
      term, kRuntimeInLemma,
      returns_values ? "a lemma returns no values"
                     : fmt::format("a lemma never runs, so it can't use {}", quoted(term[0])),
      "a lemma's body holds ghost statements, lemma calls, `if`, `block`, `while`, `match` and a "
      "bare `(return)`");
  if (has_ghost_form) {
    const std::string word = fmt::format("ghost-{}", term[0].text());
    diagnostic.help = fmt::format("write `{}`", word);
    diagnostic.suggestions.push_back(replacing(term[0], word));
  }
  // Its names are bound all the same, so that their uses aren't blamed.
  if (binds) let(term, Mode::Ghost);
  if (binds_results) {
    code_.annotate_only(view::Call(view::LetCall(term).call).arguments);
    bind_results(term, Mode::Ghost);
  } else if (!binds && kind != Kind::Panic) {
    code_.annotate_only(term.operands());
  }
  return true;
}

void Statements::let(Term term, Mode mode) {
  const bool ghost = mode == Mode::Ghost;
  const Type type = resolve_type(context_, term[2], ghost ? TypeUse::Ghost : TypeUse::Runtime);
  const Term value = term[3];
  const bool binds_slice = term[2].kind() == Kind::RefType && value.kind() == Kind::Borrow;
  if (binds_slice || (ghost && value.kind() == Kind::Replace)) {
    ghost_.salvage(value.operands());  // the statement has had its error
  } else if (value.kind() == Kind::Replace) {
    replace(value, type);
  } else {
    (ghost ? ghost_ : code_).expect(value, type);
  }
  scope_.declare(term[1], type, Variable::Role::Local, mode, term).is_mutable =
      term.kind() == Kind::LetMut || term.kind() == Kind::GhostLetMut;
}

void Statements::loop(Term term) {
  const Loop parts(term);
  code_.expect_bool(parts.condition);
  for (const Term invariant : parts.invariants) ghost_.expect_bool(invariant);
  ghost_.expect_integer(parts.measure);
  block(term, parts.body);
}

void Statements::return_values(Term term) {
  const Terms values = term.operands();
  if (values.size() != item_.results.size()) {
    context_.reporter.wrong_count(
        term, fmt::format("`{}` returns {}", item_.name, count_of(item_.results.size(), "value")),
        values.size(),
        fmt::format("give one value for each result in {}",
                    quoted(item_.declaration.find(Kind::Returns))));
    code_.salvage(values);
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) code_.expect(values[i], item_.results[i]->type);
}

// The variable that a write changes. Null if it has none in this mode, and is then done with.
const Variable* Statements::writable_root(Term write, Mode mode) {
  const Term root = place_root(write[1]);
  const Variable* variable = scope_.find(root.text());
  if (variable != nullptr && variable->ghost == (mode == Mode::Ghost)) {
    if (!variable->is_mutable) report_immutable(context_.reporter, root, *variable);
    return variable;
  }
  if (variable != nullptr) report_wrong_world(context_.reporter, write, root, variable->ghost);
  code_.salvage(write.operands());
  return nullptr;
}

void Statements::set(Term term, Mode mode) {
  if (writable_root(term, mode) == nullptr) return;
  Expressions& expressions = mode == Mode::Ghost ? ghost_ : code_;
  expressions.expect(term[2], expressions.type_alone(term[1]));
}

void Statements::write_element(Term term) {
  if (writable_root(term, Mode::Runtime) == nullptr) return;
  const Type place = code_.type_alone(term[1]);
  // A slice is a parameter, so it has been reported as immutable.
  if (!place.is_sequence() && !is_invalid(place)) {
    context_.reporter.error(term[1], kWrongType,
                            fmt::format("{} takes a vector, but {} is {}", quoted(term[0]),
                                        quoted(term[1]), context_.facts.quoted(place)),
                            "name a vector, or give the whole variable a new value with `set`");
  }
  if (term.kind() == Kind::SetIdx) code_.expect_integer(term[2]);
  code_.expect(term.back(), place.is_sequence() ? place.element() : context_.rules.invalid());
}

void Statements::replace(Term term, Type wanted) {
  if (writable_root(term, Mode::Runtime) == nullptr) return;
  const Type place = code_.type_alone(term[1]);
  context_.module.annotate(term).type = place;
  code_.expect(term[2], place);
  if (!context_.rules.fits(place, wanted, Mode::Runtime))
    code_.report_mismatch(term, place, wanted);
}

}  // namespace b17::checker
