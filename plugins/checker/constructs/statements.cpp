#include "constructs/statements.hpp"

#include <fmt/core.h>

#include <string>

#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "constructs/later_kinds.hpp"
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
    const std::string word = fmt::format("{}-mut", let.head().text());
    diagnostic.help = fmt::format("bind it with `{}`, on {}", word, line_of(let, root));
    diagnostic.suggestions.push_back(replacing(let.head(), word));
  }
}

void report_wrong_world(Reporter& reporter, Term write, Term root, bool ghost) {
  const char* word = ghost ? "ghost-set" : "set";
  Diagnostic& diagnostic =
      reporter.error(root, kGhostVariable,
                     fmt::format("{} can't write to the {} variable {}", quoted(write.head()),
                                 ghost ? "ghost" : "runtime", quoted(root)),
                     fmt::format("give it a new value with `{}`", word));
  if (write.kind() == Kind::Set || write.kind() == Kind::GhostSet) {
    diagnostic.suggestions.push_back(replacing(write.head(), word));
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

void Statements::block(Term owner, Terms statements) {
  const Scope::Block inner(scope_, owner);
  for (const Term term : statements) statement(term);
}

void Statements::branch(Term term) {
  const Scope::Block inner(scope_, term);
  statement(term);
}

void Statements::statement(Term term) {
  if (mode_ == Mode::Ghost && rejected_in_lemma(term)) return;
  switch (as_statement(term.kind())) {
    using enum StatementKind;
    case Let:
    case LetMut:
      return let(term, Mode::Runtime);
    case GhostLet:
    case GhostLetMut:
      return let(term, Mode::Ghost);
    case Call:
      return bare_call(term);
    case LetCall:
    case LetMutCall:
      return bind_results(term, Mode::Runtime);
    case Set:
      return set(term, Mode::Runtime);
    case GhostSet:
      return set(term, Mode::Ghost);
    case SetIdx:
    case Push:
      return write_element(term);
    case IfStmt: {
      const view::If parts(term);
      code_.expect_bool(parts.condition);
      branch(parts.then);
      return branch(parts.otherwise);
    }
    case Block:
      return block(term, term.operands());
    case While:
      return loop(term);
    case MatchStmt:
      code_.for_each_arm(term, [&](Term body) { statement(body); });
      return;
    case Return:
      return return_values(term);
    case Panic:
    case B17_LATER_STATEMENTS:
      return;
    case Print:
      return code_.expect_integer(view::Unary(term).operand);
    case Assert:
      return ghost_.expect_bool(view::Unary(term).operand);
    case ForallStmt: {
      const view::Quantifier parts(term);
      const Scope::Block inner(scope_, term);
      scope_.declare_exact(parts.bindings, Variable::Role::Binder);
      call(parts.body);
      return;
    }
    case Obtain: {
      const view::Quantifier parts(term);
      scope_.declare_exact(parts.bindings, Variable::Role::Local);
      return ghost_.expect_bool(parts.body);
    }
  }
}

bool Statements::rejected_in_lemma(Term term) {
  const Kind kind = term.kind();
  const bool returns_values = kind == Kind::Return && !term.operands().empty();
  if (describe(kind).world != World::Runtime && !returns_values) return false;
  const bool binds = is_one_of(kind, Kind::Let, Kind::LetMut);
  const bool has_ghost_form = binds || kind == Kind::Set;
  Diagnostic& diagnostic = context_.reporter.error(
      term, kRuntimeInLemma,
      returns_values ? "a lemma returns no values"
                     : fmt::format("a lemma never runs, so it can't use {}", quoted(term.head())),
      "a lemma's body holds ghost statements, lemma calls, `if`, `block`, `while`, `match` and a "
      "bare `(return)`");
  if (has_ghost_form) {
    const std::string word = fmt::format("ghost-{}", term.head().text());
    diagnostic.help = fmt::format("write `{}`", word);
    diagnostic.suggestions.push_back(replacing(term.head(), word));
  }
  // Its names are bound all the same, so that their uses aren't blamed.
  if (binds) {
    let(term, Mode::Ghost);
  } else if (is_one_of(kind, Kind::LetCall, Kind::LetMutCall)) {
    code_.annotate_only(view::Call(view::LetCall(term).call).arguments);
    bind_results(term, Mode::Ghost);
  } else {
    code_.annotate_only(term.operands());
  }
  return true;
}

void Statements::let(Term term, Mode mode) {
  const bool ghost = mode == Mode::Ghost;
  const view::Let parts(term);
  const Type type = resolve_type(context_, parts.type, ghost ? TypeUse::Ghost : TypeUse::Runtime);
  const Term value = parts.value;
  const bool binds_slice = parts.type.kind() == Kind::RefType && value.kind() == Kind::Borrow;
  if (binds_slice || (ghost && value.kind() == Kind::Replace)) {
    ghost_.salvage(value.operands());  // the statement has had its error
  } else if (value.kind() == Kind::Replace) {
    replace(value, type);
  } else {
    (ghost ? ghost_ : code_).expect(value, type);
  }
  scope_.declare(parts.name, type, Variable::Role::Local, mode, term).is_mutable = parts.is_mutable;
}

void Statements::loop(Term term) {
  const view::While parts(term);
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

// The variable that a write changes. Null if there is none in this mode; the write has then been
// reported, and needs no more checking.
const Variable* Statements::writable_root(Term write, Mode mode) {
  const Term root = place_root(view::Write(write).place);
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
  const view::Write write(term);
  expressions.expect(write.value, expressions.type_alone(write.place));
}

void Statements::write_element(Term term) {
  if (writable_root(term, Mode::Runtime) == nullptr) return;
  const view::Write write(term);
  const Type place = code_.type_alone(write.place);
  // A slice is a parameter, so it has been reported as immutable.
  if (!place.is_sequence() && !is_invalid(place)) {
    context_.reporter.error(write.place, kWrongType,
                            fmt::format("{} takes a vector, but {} is {}", quoted(term.head()),
                                        quoted(write.place), context_.facts.quoted(place)),
                            "name a vector, or give the whole variable a new value with `set`");
  }
  if (write.index) code_.expect_integer(write.index);
  code_.expect(write.value, place.is_sequence() ? place.element() : context_.rules.invalid());
}

void Statements::replace(Term term, Type wanted) {
  if (writable_root(term, Mode::Runtime) == nullptr) return;
  const view::Write write(term);
  const Type place = code_.type_alone(write.place);
  context_.module.annotate(term).type = place;
  code_.expect(write.value, place);
  if (!context_.rules.fits(place, wanted, Mode::Runtime))
    code_.report_mismatch(term, place, wanted);
}

}  // namespace b17::checker
