// Finds what a body does, and holds a def to the effects that its spec declares.
#include "items/effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "b17/kit/analysis.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "passes.hpp"

namespace b17::checker {
namespace {

struct EffectWord {
  bool Effects::* flag;
  std::string_view word;
};
constexpr std::array<EffectWord, 4> kEffectWords = {{{&Effects::alloc, "alloc"},
                                                     {&Effects::panic, "panic"},
                                                     {&Effects::io, "io"},
                                                     {&Effects::diverge, "diverge"}}};

// Gives whether any was new.
bool add_effects(Effects& effects, const Effects& more) {
  bool grew = false;
  for (const EffectWord& effect : kEffectWords) {
    if (!(more.*effect.flag) || effects.*effect.flag) continue;
    effects.*effect.flag = grew = true;
  }
  return grew;
}

bool needs_box(Type field, const Item& owner) {
  if (field.kind() == TypeKind::Vec) return false;
  if (field.kind() == TypeKind::Data) {
    const auto is_it = [&](const Item* member) { return &member->data == &field.data(); };
    if (is_it(&owner) || std::ranges::any_of(owner.group, is_it)) return true;
  }
  return std::ranges::any_of(field.arguments(), [&](Type part) { return needs_box(part, owner); });
}

// A constructor allocates if it boxes a field. A constant is made once, before any call.
Effects effects_of_callee(const Meaning& call) {
  if (call.item == nullptr) return {};
  if (call.item->is_constant) return {.alloc = call.takes};
  if (call.item->kind != Kind::Data) return call.item->effects;
  const auto boxed = [&](const DataField& field) { return needs_box(field.type, *call.item); };
  return {.alloc =
              std::ranges::any_of(call.item->data.constructors[call.constructor].fields, boxed)};
}

// Such a write has been reported already, and its effect would be a second error.
bool writes_ghost_variable(const Module& module, Term term) {
  if (!writes_place(term.kind())) return false;
  const Variable* root = module.meaning(place_root(view::Write(term).place)).variable;
  return root != nullptr && root->ghost;
}

Effects own_effects(Context& context, Term term) {
  const Meaning& meaning = context.module.meaning(term);
  switch (describe(term.kind()).effect) {
    case Effect::None:
      break;
    case Effect::Alloc:
      return {.alloc = !writes_ghost_variable(context.module, term)};
    case Effect::Panic:
      return {.panic = true};
    case Effect::Io:
      return {.io = true};
    case Effect::Callee:
      return effects_of_callee(meaning);
  }
  if (term.kind() == Kind::Text) return {.alloc = meaning.takes};
  return {.alloc = term.kind() == Kind::Clone && context.facts.is_moving(meaning.type)};
}

// Calls `visit` on each form below `term` that runs, parents first.
void for_each_runtime_form(const Module& module, Term term,
                           const std::function<void(Term)>& visit) {
  if (term.is_atom() || is_ghost(module, term)) return;
  const Type type = module.type_of(term);
  if (is_expression(term.kind()) && (!type || is_invalid(type))) return;
  visit(term);
  for (const Term child : term.children()) for_each_runtime_form(module, child, visit);
}

// Where the word goes in an infix signature, which may have no `effects` clause yet.
Splice adding_infix_effect(const Item& spec, std::string_view word) {
  const Term declared = spec.declaration.find(Kind::Effects);
  if (declared && !declared.operands().empty()) {
    return {declared.back().span().end, declared.back().span().end, fmt::format(", {}", word)};
  }
  const auto last = spec.declaration.span().end - 1;
  if (spec.declaration.written().ends_with(';'))
    return {last, last, fmt::format(" effects {}", word)};
  return {spec.body.span().begin, spec.body.span().begin, fmt::format("effects {} ", word)};
}

void report_effect(Context& context, const Item& spec, Term term, const EffectWord& missing) {
  std::vector<std::string> words;
  for (const EffectWord& effect : kEffectWords) {
    if (spec.effects.*effect.flag || effect.flag == missing.flag) words.emplace_back(effect.word);
  }
  const std::string mended = is_infix(term) ? "effects " + join(words, ", ")
                                            : fmt::format("(effects {})", join(words, " "));
  const Term declared = spec.declaration.find(Kind::Effects);
  const bool is_call = is_one_of(term.kind(), Kind::Call, Kind::Apply);
  std::string cause = quoted(is_call          ? view::Call(term).callee
                             : is_infix(term) ? term
                                              : term.head());
  if (context.module.meaning(term).takes) cause += " is copied to be owned here, so it";
  Diagnostic& diagnostic = context.reporter.error(
      term, kMissingEffect,
      fmt::format("{} has the effect `{}`, which the spec of `{}` doesn't declare", cause,
                  missing.word, spec.name),
      fmt::format("do without it, or write `{}` on {}", mended,
                  line_of(declared ? declared : spec.declaration, term)));
  if (is_infix(term)) {
    diagnostic.suggestions.push_back(adding_infix_effect(spec, missing.word));
  } else if (declared) {
    diagnostic.suggestions.push_back(replacing(declared, mended));
  }
}

}  // namespace

bool is_boxed(const Item& data, std::size_t constructor, std::size_t field) {
  return needs_box(data.data.constructors[constructor].fields[field].type, data);
}

bool has_inferred_effects(const Item& item) {
  return runs(item) && (item.is_pure || (!item.is_public && !item.declaration.find(Kind::Effects)));
}

void infer_effects(Context& context, const std::vector<Item*>& functions) {
  std::unordered_map<const Item*, std::vector<Item*>> callers;
  std::vector<const Item*> grown;
  for (Item* item : functions) {
    if (!has_inferred_effects(*item)) continue;
    for_each_runtime_form(context.module, item->body, [&](Term term) {
      add_effects(item->effects, own_effects(context, term));
      const Item* callee = context.module.meaning(term).item;
      if (callee != nullptr && runs(*callee) && !callee->is_constant)
        callers[callee].push_back(item);
    });
    grown.push_back(item);
  }
  while (!grown.empty()) {
    const Item* callee = grown.back();
    grown.pop_back();
    for (Item* caller : callers[callee]) {
      if (add_effects(caller->effects, callee->effects)) grown.push_back(caller);
    }
  }
}

void check_effects(Context& context, const Item& spec) {
  Effects allowed = spec.effects;
  for_each_runtime_form(context.module, spec.body, [&](Term term) {
    const Effects effects = own_effects(context, term);
    for (const EffectWord& effect : kEffectWords) {
      if (effects.*effect.flag && !(allowed.*effect.flag))
        report_effect(context, spec, term, effect);
    }
    add_effects(allowed, effects);  // once for each effect
  });
}

}  // namespace b17::checker
