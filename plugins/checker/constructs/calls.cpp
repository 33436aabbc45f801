// Calls of defs and lemmas.
#include <fmt/core.h>

#include <cstddef>
#include <string>

#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "constructs/statements.hpp"
#include "types/written_types.hpp"

namespace b17::checker {

// Gives the spec or lemma that is called, or null after an error about that.
const Item* Statements::call(Term term) {
  const Terms arguments = view::Call(term).arguments;
  const Item* callee = resolve_called(term);
  if (callee == nullptr) {
    code_.salvage(arguments);
    return nullptr;
  }
  context_.module.annotate(term).item = callee;
  if (!code_.has_arguments(term, arguments, *callee)) return callee;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (callee->kind == Kind::Lemma) {
      ghost_.expect(arguments[i], callee->parameters[i]->type);
    } else {
      def_argument(arguments[i], callee->parameters[i]->type);
    }
  }
  return callee;
}

const Item* Statements::resolve_called(Term term) {
  const Term name = view::Call(term).callee;
  const bool quantified = term.parent().kind() == Kind::ForallStmt;
  const Declared* declared = context_.names.find_value(name.text());
  if (mode_ == Mode::Runtime && !quantified && declared != nullptr && !declared->clashes &&
      declared->item->kind == Kind::GhostFn) {
    code_.report_ghost_only(term, fmt::format("the ghost-fn {}", quoted(name)));
    return nullptr;
  }
  declared = code_.resolve_callee(name, Kind::Lemma, quantified ? Kind::Lemma : Kind::Spec);
  if (declared == nullptr) return nullptr;
  if (mode_ == Mode::Runtime || declared->item->kind == Kind::Lemma) return declared->item;
  context_.reporter.error(
      term, kRuntimeInLemma,
      fmt::format("a lemma never runs, so it can't call the def {}", quoted(name)),
      "state the fact about a ghost-fn, and prove it in a lemma");
  return nullptr;
}

void Statements::def_argument(Term argument, Type wanted) {
  const bool borrows = argument.kind() == Kind::Borrow;
  if (!borrows && wanted.kind() != TypeKind::Slice) {
    code_.expect(argument, wanted);
    return;
  }
  const Term source = borrows ? view::Unary(argument).operand : argument;
  const Type type = code_.type_alone(source);
  Type& given = context_.module.annotate(argument).type;
  given = context_.rules.invalid();
  if (is_invalid(type) || is_invalid(wanted)) return;

  const bool is_variable = source.kind() == Kind::Variable;
  const bool is_vector = is_variable && type.kind() == TypeKind::Vec;
  const bool is_slice = is_variable && type.kind() == TypeKind::Slice;
  if (borrows ? is_vector : is_slice) {
    given = context_.rules.make(TypeKind::Slice, type.arguments());
    if (given != wanted) code_.report_mismatch(argument, given, wanted);
    return;
  }
  Diagnostic& diagnostic = context_.reporter.error(
      source, kWrongType,
      fmt::format("{}, but {} is {}",
                  borrows ? "only a vector can be borrowed"
                          : "a slice parameter takes a `borrow` or a slice parameter",
                  quoted(source), context_.facts.quoted(type)),
      "bind a vector to a variable `v`, and pass `(borrow v)`");
  if (is_vector || is_slice) {
    const std::string mended =
        is_vector ? fmt::format("(borrow {})", source.text()) : std::string(source.text());
    diagnostic.help = fmt::format("pass `{}`", mended);
    diagnostic.suggestions.push_back(replacing(argument, mended));
  }
}

void Statements::bare_call(Term term) {
  const Item* callee = call(term);
  if (callee != nullptr && !callee->results.empty()) report_result_count(term, *callee, 0);
}

// In ghost mode the statement has been rejected, and only its names are wanted.
void Statements::bind_results(Term term, Mode mode) {
  const bool ghost = mode == Mode::Ghost;
  const view::LetCall let(term);
  const Terms bindings = let.bindings.children();
  const Item* callee = ghost ? nullptr : call(let.call);
  if (callee != nullptr && callee->results.size() != bindings.size()) {
    report_result_count(term, *callee, bindings.size());
    callee = nullptr;
  }
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    const auto [name, written] = view::Binding(bindings[i]);
    const Type type = resolve_type(context_, written, ghost ? TypeUse::Ghost : TypeUse::Runtime);
    const Variable* result = callee == nullptr ? nullptr : callee->results[i];
    if (result != nullptr && !context_.rules.fits(result->type, type, mode)) {
      const std::string mended = print(result->type);
      context_.reporter
          .error(written, kWrongType,
                 fmt::format("the result `{}` of `{}` is `{}`, not {}", result->name, callee->name,
                             mended, quoted(written)),
                 fmt::format("bind it as `{}`", mended))
          .suggestions.push_back(replacing(written, mended));
    }
    scope_.declare(name, type, Variable::Role::Local, mode, term).is_mutable = let.is_mutable;
  }
}

void Statements::report_result_count(Term form, const Item& callee, std::size_t bound) {
  context_.reporter.wrong_count(
      form,
      fmt::format("a call of `{}` binds {}", callee.name,
                  count_of(callee.results.size(), "result")),
      bound,
      callee.results.empty()
          ? fmt::format("write `(call {} ...)` alone", callee.name)
          : fmt::format("write `(let ((NAME TYPE) ...) (call {} ...))`, to match {}", callee.name,
                        quoted(callee.declaration.find(Kind::Returns))));
}

}  // namespace b17::checker
