// The forms that write a place.
#include <fmt/core.h>

#include <cstdint>
#include <string>

#include "b17/kit/analysis.hpp"
#include "typing/advice.hpp"
#include "typing/typer.hpp"

namespace b17::checker {
namespace {

void advise_on_immutable(Diagnostic& diagnostic, Term root, const Variable& variable) {
  Term binder = variable.declaration;
  while (!is_statement(binder.kind()) && !is_item(binder.kind())) binder = binder.parent();
  const bool is_let = variable.role == Variable::Role::Local &&
                      is_one_of(binder.kind(), Kind::Let, Kind::GhostLet, Kind::LetCall,
                                Kind::Unpack, Kind::GhostUnpack);
  const std::string word = spelt(root, "var", variable.ghost ? "ghost-let-mut" : "let-mut");
  if (is_let) {
    diagnostic.help = fmt::format("bind it with `{}`, on {}", word, line_of(binder, root));
    const std::string_view old =
        is_infix(root) ? "let" : keyword(variable.ghost ? Kind::GhostLet : Kind::Let);
    const auto offset = binder.written().find(old);
    if (offset < variable.declaration.span().begin - binder.span().begin &&
        (is_infix(root) || binder.head().text() == old)) {
      const auto at = static_cast<std::uint32_t>(binder.span().begin + offset);
      diagnostic.suggestions.push_back({at, static_cast<std::uint32_t>(at + old.size()), word});
    }
  } else if (variable.role == Variable::Role::Parameter && !variable.ghost) {
    diagnostic.help = fmt::format(
        "declare it `{}` if the caller should see the change; else put it in a `{}` of another "
        "name",
        spelt(root, "&mut", "ref-mut"), word);
  } else if (is_one_of(binder.kind(), Kind::For, Kind::ForEach)) {
    diagnostic.help = fmt::format(
        "a `for` loop sets it: write to the sequence by index, or copy it into a `{}`", word);
  } else if (variable.role == Variable::Role::Pattern && !variable.ghost && is_infix(root)) {
    diagnostic.help =
        "a pattern's names only read: write to the field itself, as in `t.left`, or put this in a "
        "`var`";
  } else {
    diagnostic.help = fmt::format("copy it into a `{}` and write to that", word);
  }
}

}  // namespace

// The type of the place that a form writes.
Type Typer::place(Term write) {
  const Term target = view::Write(write).place;
  if (!is_place(target)) {
    error(target, kImmutable, fmt::format("{} is no place, so it can't be written", quoted(target)),
          "bind it to a mutable variable first");
    return infer(target);
  }
  const Term root = place_root(target);
  const Variable* variable = scope_.find(root.text());
  if (variable != nullptr) check_root(write, root, *variable);
  const InMode of_root(*this, variable != nullptr && variable->ghost ? Mode::Ghost : mode_);
  const Type type = infer(target);
  if (variable != nullptr && !variable->ghost && ghost_block_) return invalid();
  for (Term step = target; step != root; step = step[1]) {
    if (step.kind() != Kind::Lookup && (step.kind() != Kind::Slice || !in_ghost())) continue;
    error(step, kWrongType, fmt::format("{} can't be written", quoted(step)),
          spelt(step, "give the whole a new value, as in `m = m[k := v]`",
                "give the whole a new value"));
    return invalid();
  }
  return type;
}

void Typer::check_root(Term write, Term root, const Variable& variable) {
  if (!variable.ghost && ghost_block_) {
    error(root, kRuntimeInLemma,
          fmt::format("ghost code never runs, so it can't write the runtime variable {}",
                      quoted(root)),
          "write it outside this block, under a runtime condition");
  } else if (variable.ghost != in_ghost()) {
    error(root, kGhostVariable,
          fmt::format("{} can't write to the {} variable {}", name_of_form(write),
                      variable.ghost ? "ghost" : "runtime", quoted(root)),
          fmt::format("give it a new value with `{}`",
                      spelt(root, "=", variable.ghost ? "ghost-set" : "set")));
  } else if (!variable.is_mutable && !is_invalid(variable.type)) {
    advise_on_immutable(error(root, kImmutable, fmt::format("{} is immutable", quoted(root)), ""),
                        root, variable);
  }
}

// The element type of the sequence that a form writes.
Type Typer::element_at(Term write) {
  const Term target = view::Write(write).place;
  if (is_invalid(place(write))) return invalid();
  if (type_of(target).kind() == TypeKind::Slice &&
      !is_one_of(write.kind(), Kind::SetIdx, Kind::Swap)) {
    error(target, kWrongType,
          fmt::format("{} takes a vector, but {} is a slice, which keeps its length",
                      name_of_form(write), quoted(target)),
          spelt(target, "declare the parameter as `&mut vec<T>`",
                "declare the parameter as `(ref-mut (vec T))`"));
  }
  return element_of(target);
}

// Gives the type of the value that it takes out, if it does.
Type Typer::write(Term term) {
  const view::Write parts(term);
  if (describe(term.kind()).writes == Writes::Place) {
    Type type = unknowns_.find(place(term));
    if (type.kind() == TypeKind::Slice) {
      error(parts.place, kMisplacedSlice,
            fmt::format("the slice {} can't be given a new value as a whole", quoted(parts.place)),
            "write its elements one by one");
      type = invalid();
    }
    expect(parts.value, type);
    return type;
  }
  const Type element = element_at(term);
  for (const Term operand : term.children(2)) {
    operand == parts.value ? expect(operand, element) : integer(operand);
  }
  return element;
}

}  // namespace b17::checker
