// Holds what a def does against the effects that its spec declares.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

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

bool is_erased(Kind kind) {
  return kind == Kind::Invariant || kind == Kind::Decreases ||
         (kind >= Kind::Assert && kind <= Kind::Obtain);
}

class EffectFinder {
 public:
  EffectFinder(Context& context, const Item& spec)
      : context_(context), spec_(spec), allowed_(spec.effects) {}

  void visit(Term term) {
    if (term.is_atom() || is_erased(term.kind())) return;
    const Meaning& meaning = context_.module.meaning(term);
    if (meaning.item != nullptr && meaning.item->kind == Kind::Lemma) return;
    if (is_expression(term.kind()) && (!meaning.type || is_invalid(meaning.type))) return;

    const Effects effects = own_effects(term, meaning);
    for (const EffectWord& effect : kEffectWords) {
      if (effects.*effect.flag && !(allowed_.*effect.flag)) report(term, effect);
    }
    for (const Term child : term.children()) visit(child);
  }

 private:
  Effects own_effects(Term term, const Meaning& meaning) const {
    switch (term.kind()) {
      case Kind::Push: {
        const Variable* root = context_.module.meaning(place_root(term[1])).variable;
        return {.alloc = root == nullptr || !root->ghost};
      }
      case Kind::SeqBuild:
        return {.alloc = true};
      case Kind::Apply: {
        const DataType& data = meaning.item->data;
        const auto boxed = [&](const DataField& field) { return is_boxed(field.type, data); };
        return {.alloc = std::ranges::any_of(data.constructors[meaning.constructor].fields, boxed)};
      }
      case Kind::Panic:
        return {.panic = true};
      case Kind::Print:
        return {.io = true};
      case Kind::Call:
        return meaning.item == nullptr ? Effects{} : meaning.item->effects;
      default:
        return {};
    }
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
                        quoted(term[term.kind() == Kind::Call ? 1 : 0]), missing.word, spec_.name),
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
