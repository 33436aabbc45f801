// Items: their signatures, and their clauses merged and put in order.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

constexpr auto kEffectWords = std::to_array<std::string_view>({"alloc", "panic", "io", "diverge"});

Terms generics_of(Term item) {
  const Term generics = item.find(Kind::Generics);
  return generics ? generics.operands() : Terms();
}

void declare_bindings(Resolution& state, Terms bindings) {
  for (const Term each : bindings) {
    const view::Binding binding(each);
    state.symbols.declare(binding.name.text(), {state.is_ghost, Outline::of(binding.type)});
  }
}

// A list whose children are Bindings, after any head.
Node typed_names(Resolution& state, Term term) {
  Nodes children;
  for (const Term child : term.children()) {
    if (child.kind() != Kind::Binding) {
      children.push_back(same(child));
      continue;
    }
    const view::Binding binding(child);
    const Node name = binding.name.text() == "_"
                          ? atom(Kind::Name, state.symbols.fresh("p"), binding.name)
                          : same(binding.name);
    children.push_back(list(Kind::Binding, {name, type(state, binding.type)}, child));
  }
  return list(term.kind(), std::move(children), term);
}

// Resolves the parts of one function, whose parameters are in scope while it lives.
class Function {
 public:
  // `signature` is the item itself, or a def's spec if it has one.
  Function(Resolution& state, Term item, Term signature)
      : state_(state), item_(item), signature_(signature), scope_(state.symbols) {
    state.symbols.enter_item(signature ? generics_of(signature) : Terms());
    if (signature) declare_bindings(state, view::Signature(signature).parameters);
  }

  Node spec() {
    const view::Signature written(item_);
    Nodes parts = {same(written.name), typed_names(state_, written.parameter_list),
                   typed_names(state_, written.result)};
    add_marks_and_generics(parts);
    add_merged(Kind::Requires, parts);
    add_merged(Kind::Ensures, parts);
    add_panics(parts);
    add_cost(parts);
    add_effects(parts);
    if (item_.kind() == Kind::Spec) refuse(Kind::Decreases, "a spec", "move it to the def");
    return form(Kind::Spec, std::move(parts), item_);
  }

  Node def() {
    Nodes parts = {same(view::Item(item_).name)};
    if (item_.kind() == Kind::Def) add_merged(Kind::Ensures, parts);
    add_measure_and_statements(parts);
    return form(Kind::Def, std::move(parts), item_);
  }

  Node lemma() {
    const view::Signature written(item_);
    Nodes parts = {same(written.name), typed_names(state_, written.parameter_list)};
    add_marks_and_generics(parts);
    add_merged(Kind::Requires, parts);
    add_merged(Kind::Ensures, parts);
    refuse_effects("a lemma");
    refuse(Kind::Cost, "a lemma", "remove it: ghost code never runs, so it is free");
    add_measure_and_statements(parts);
    return form(Kind::Lemma, std::move(parts), item_);
  }

  Node one_expression() {
    const view::Signature written(item_);
    Nodes parts = {same(item_.head()), same(written.name),
                   typed_names(state_, written.parameter_list), type(state_, written.result)};
    add_marks_and_generics(parts);
    for (const Node& claim : operands(Kind::Requires)) {
      const Term clause = claim.origin().parent();
      const bool is_alone = clause.kind() == Kind::Requires && clause.size() == 2;
      parts.push_back(form(Kind::Requires, {claim}, is_alone ? clause : claim.origin()));
    }
    if (const Term returns = item_.find(Kind::Returns)) {
      parts.push_back(typed_names(state_, returns));
    } else if (item_.find(Kind::Ensures) || item_.find(Kind::Cost)) {
      const Term at = written.result;
      const Nodes unnamed = {atom(Kind::Name, "result", at), atom(Kind::InferredType, "_", at)};
      parts.push_back(form(Kind::Returns, {list(Kind::Binding, unnamed, at)}, at));
    }
    add_merged(Kind::Ensures, parts);
    refuse_effects("a ghost fn or a pure fn");
    if (item_.head().text() == keyword(Kind::GhostFn)) {
      refuse(Kind::Cost, "a ghost fn", "remove it: ghost code never runs, so it is free");
    } else {
      add_cost(parts);
    }
    add_measure(parts);
    if (const Term body = item_.find(Kind::Body))
      parts.push_back(form(Kind::Body, {expression(state_, body[1])}, body));
    return list(Kind::GhostFn, std::move(parts), item_);
  }

 private:
  // The expressions of all clauses of a kind.
  Nodes operands(Kind kind) {
    const GhostContext ghost(state_);
    const Symbols::Scope scope(state_.symbols);
    if (is_one_of(kind, Kind::Ensures, Kind::Cost) && signature_) {
      if (const Term returns = signature_.find(Kind::Returns)) {
        declare_bindings(state_, returns.operands());
      } else if (signature_.kind() == Kind::GhostFn) {
        state_.symbols.declare("result", {true, Outline::of(view::Signature(signature_).result)});
      }
    }
    Nodes nodes;
    for (const Term clause : item_.children()) {
      if (clause.kind() != kind) continue;
      for (const Term claim : clause.operands()) nodes.push_back(expression(state_, claim));
    }
    return nodes;
  }

  void add_merged(Kind kind, Nodes& parts) {
    if (const Term first = item_.find(kind)) parts.push_back(form(kind, operands(kind), first));
  }

  void add_marks_and_generics(Nodes& parts) {
    if (const Term marks = item_.find(Kind::Marks)) parts.push_back(same(marks));
    Nodes parameters;
    for (const Term each : generics_of(item_)) parameters.push_back(type_parameter(state_, each));
    if (parameters.empty()) return;
    parts.push_back(form(Kind::Generics, std::move(parameters), item_.find(Kind::Generics)));
  }

  // Each clause gives one more case in which the def may panic.
  void add_panics(Nodes& parts) {
    const Term first = item_.find(Kind::Panics);
    Node any;
    for (const Node& when : operands(Kind::Panics))
      any = any ? form(Kind::Or, {any, when}, first) : when;
    if (any) parts.push_back(form(Kind::Panics, {any}, first));
  }

  void add_cost(Nodes& parts) {
    const Nodes bounds = operands(Kind::Cost);
    if (bounds.empty()) return;
    parts.push_back(form(Kind::Cost, {bounds.front()}, item_.find(Kind::Cost)));
    for (const Term clause : item_.children()) {
      if (clause.kind() != Kind::Cost || clause == item_.find(Kind::Cost)) continue;
      state_.reporter.error(clause, kWrongType, "a function has only one `cost` clause",
                            "keep one, or join them with `if`");
    }
  }

  void add_effects(Nodes& parts) {
    const Term first = item_.find(Kind::Effects);
    if (!first && view::is_marked(item_, "private") && !view::is_marked(item_, "extern")) return;
    Nodes words;
    for (const Term clause : item_.children()) {
      if (clause.kind() != Kind::Effects) continue;
      for (const Term word : clause.operands()) {
        if (is_one_of(word.text(), "none", "pure") && clause.size() == 2) {
          slip(state_, word, fmt::format("`{}` is not an effect", word.text()),
               "for none, leave the clause out", replacing(clause, ""));
        } else if (std::ranges::count(kEffectWords, word.text()) == 0) {
          state_.reporter.unknown_name(
              word, kBadName, fmt::format("`{}` is not an effect", word.text()),
              "the effects are `alloc`, `panic`, `io` and `diverge`; for none, leave the clause "
              "out",
              [] { return NameList(kEffectWords.begin(), kEffectWords.end()); });
        } else if (std::ranges::count(words, word.text(), &Node::spelling) == 0) {
          words.push_back(same(word));
        }
      }
    }
    parts.push_back(form(Kind::Effects, std::move(words), first ? first : view::Item(item_).name));
  }

  void add_measure(Nodes& parts) {
    if (const Term first = item_.find(Kind::Decreases)) {
      parts.push_back(form(Kind::Decreases, {measure(operands(Kind::Decreases), first)}, first));
    }
  }

  void add_measure_and_statements(Nodes& parts) {
    add_measure(parts);
    const Term body = item_.find(Kind::Body);
    Nodes statements;
    add_statements(state_, body.operands(), statements);
    parts.push_back(form(Kind::Body, std::move(statements), body));
  }

  void refuse(Kind kind, std::string_view owner, std::string help) {
    const Term clause = item_.find(kind);
    if (!clause) return;
    state_.reporter
        .error(clause, kWrongType, fmt::format("{} has no `{}` clause", owner, keyword(kind)),
               std::move(help))
        .suggestions.push_back(replacing(clause, ""));
  }

  void refuse_effects(std::string_view owner) {
    for (const Kind kind : {Kind::Effects, Kind::Panics}) {
      refuse(kind, owner, "remove it, or make this a `fn`");
    }
  }

  Resolution& state_;
  Term item_;
  Term signature_;
  Symbols::Scope scope_;
};

Node data_declaration(Resolution& state, Term item) {
  const view::Data data(item);
  state.symbols.enter_item(data.parameters);
  Nodes parameters;
  for (const Term each : data.parameters) parameters.push_back(type_parameter(state, each));
  Nodes parts = {same(data.name), list(Kind::List, std::move(parameters), item[2])};
  if (const Term marks = item.find(Kind::Marks)) parts.push_back(same(marks));
  for (const Term each : data.constructors) parts.push_back(typed_names(state, each));
  return form(Kind::Data, std::move(parts), item);
}

}  // namespace

Node measure(Nodes parts, Term at) {
  return parts.size() == 1 ? parts.front() : form(Kind::Tuple, std::move(parts), at);
}

void add_item(Resolution& state, Term item, Nodes& items) {
  const Kind kind = item.kind();
  if (kind == Kind::Data) {
    items.push_back(data_declaration(state, item));
  } else if (kind == Kind::Def) {
    const Term spec = state.symbols.value(view::Item(item).name.text());
    items.push_back(Function(state, item, is_spec(spec) ? spec : Term()).def());
  } else if (is_spec(item)) {
    Function function(state, item, item);
    items.push_back(function.spec());
    if (items.back().depth() == kMaxDepth) throw TooDeep(item);
    if (kind == Kind::FnItem) items.push_back(function.def());
  } else {
    const GhostContext ghost(state, item.head().text() == keyword(kind));
    Function function(state, item, item);
    items.push_back(kind == Kind::Lemma ? function.lemma() : function.one_expression());
  }
}

}  // namespace b17::checker::resolving
