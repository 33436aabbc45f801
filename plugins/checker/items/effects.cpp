// Holds what a def does against the effects that its spec declares.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"
#include "passes.hpp"

namespace b17::checker {
namespace {

struct EffectWord {
  bool Effects::* flag;
  std::string_view word;
};
constexpr std::array<EffectWord, 3> kEffectWords = {
    {{&Effects::alloc, "alloc"}, {&Effects::panic, "panic"}, {&Effects::io, "io"}}};

bool is_boxed(Type field, const DataType& owner) {
  if (field.kind() == TypeKind::Vec) return false;
  if (field.kind() == TypeKind::Data && &field.data() == &owner) return true;
  return std::ranges::any_of(field.arguments(), [&](Type part) { return is_boxed(part, owner); });
}

// A constructor allocates if it has a field of its own type.
Effects effects_of_callee(const Meaning& call) {
  if (call.item == nullptr) return {};
  if (call.item->kind != Kind::Data) return call.item->effects;
  const DataType& data = call.item->data;
  const auto boxed = [&](const DataField& field) { return is_boxed(field.type, data); };
  return {.alloc = std::ranges::any_of(data.constructors[call.constructor].fields, boxed)};
}

class EffectFinder {
 public:
  EffectFinder(Context& context, const Item& spec)
      : context_(context), spec_(spec), allowed_(spec.effects) {}

  void visit(Term term) {
    if (term.is_atom() || is_ghost(context_.module, term)) return;
    const Meaning& meaning = context_.module.meaning(term);
    if (is_expression(term.kind()) && (!meaning.type || is_invalid(meaning.type))) return;

    const Effects effects = own_effects(term, meaning);
    for (const EffectWord& effect : kEffectWords) {
      if (effects.*effect.flag && !(allowed_.*effect.flag)) report(term, effect);
    }
    for (const Term child : term.children()) visit(child);
  }

 private:
  Effects own_effects(Term term, const Meaning& meaning) const {
    switch (describe(term.kind()).effect) {
      case Effect::None:
        break;
      case Effect::Alloc:
        return {.alloc = !writes_ghost_variable(term)};
      case Effect::Panic:
        return {.panic = true};
      case Effect::Io:
        return {.io = true};
      case Effect::Callee:
        return effects_of_callee(meaning);
    }
    return {};
  }

  // Such a write has been reported already, and its effect would be a second error.
  bool writes_ghost_variable(Term term) const {
    if (!writes_place(term.kind())) return false;
    const Variable* root = context_.module.meaning(place_root(view::Write(term).place)).variable;
    return root != nullptr && root->ghost;
  }

  void report(Term term, const EffectWord& missing) {
    allowed_.*missing.flag = true;  // once for each effect
    std::string mended = "(effects";
    for (const EffectWord& effect : kEffectWords) {
      if (spec_.effects.*effect.flag || effect.flag == missing.flag) {
        mended += fmt::format(" {}", effect.word);
      }
    }
    mended += ")";
    const Term declared = spec_.declaration.find(Kind::Effects);
    context_.reporter
        .error(
            term, kMissingEffect,
            fmt::format("{} has the effect `{}`, which the spec of `{}` doesn't declare",
                        quoted(term.kind() == Kind::Call ? view::Call(term).callee : term.head()),
                        missing.word, spec_.name),
            fmt::format("do without it, or write `{}` on {}", mended, line_of(declared, term)))
        .suggestions.push_back(replacing(declared, mended));
  }

  Context& context_;
  const Item& spec_;
  Effects allowed_;
};

}  // namespace

void check_effects(Context& context, const Item& spec) {
  EffectFinder(context, spec).visit(spec.body);
}

}  // namespace b17::checker
