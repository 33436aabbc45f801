// `f(x)` and `x.f()`: a call, a constructor, or a built-in form.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

struct BuiltIn {
  std::string_view name;
  Kind kind;
  std::size_t count;
  std::string_view usage;
  bool of_sequences = false;  // its first argument is one
};

constexpr auto kBuiltIns = std::to_array<BuiltIn>({
    {"len", Kind::Len, 1, "len(s)", true},
    {"push", Kind::Push, 2, "v.push(x);", true},
    {"pop", Kind::Pop, 1, "v.pop()", true},
    {"swap", Kind::Swap, 3, "v.swap(i, j);", true},
    {"reserve", Kind::Reserve, 2, "v.reserve(n);", true},
    {"clone", Kind::Clone, 1, "clone(x)", true},
    {"replace", Kind::Replace, 2, "replace(&mut place, e)"},
    {"hash", Kind::Hash, 1, "hash(x)", true},
    {"rotl", Kind::RotateLeft, 2, "rotl(x, n)"},
    {"rotr", Kind::RotateRight, 2, "rotr(x, n)"},
    {"old", Kind::Old, 1, "old(x)"},
    {"panic", Kind::Panic, 1, R"(panic("why");)"},
    {"print", Kind::Print, 1, "print(n);"},
    {"vec_new", Kind::VecNew, 0, "vec_new()"},
    {"take", Kind::Take, 2, "take(s, n)", true},
    {"drop", Kind::Drop, 2, "drop(s, n)", true},
    {"concat", Kind::Concat, 2, "concat(s, t)", true},
    {"last", Kind::Last, 1, "last(s)", true},
    {"contains", Kind::Contains, 2, "contains(s, x)", true},
    {"multiset", Kind::Multiset, 1, "multiset(s)", true},
    {"msum", Kind::Msum, 2, "msum(m, n)"},
    {"occurrences", Kind::Occurrences, 2, "occurrences(m, x)"},
    {"rank", Kind::Rank, 1, "rank(x)"},
    {"union", Kind::Union, 2, "union(a, b)"},
    {"diff", Kind::Diff, 2, "diff(a, b)"},
    {"inter", Kind::Inter, 2, "inter(a, b)"},
    {"update", Kind::Update, 3, "update(m, key, value)"},
    {"lookup", Kind::Lookup, 2, "lookup(m, key)"},
});

// Any other meaning of their names comes first, even one from another module.
constexpr auto kCostFunctions = std::to_array<BuiltIn>({
    {"size", Kind::Size, 1, "size(x)", true},
    {"bit_length", Kind::BitLength, 1, "bit_length(n)"},
});

// A written Apply or Method, with a method's receiver as its first argument.
struct Application {
  Application(Resolution& state, Term written) : term(written) {
    const bool has_dot = term.kind() == Kind::Method;
    const std::optional<Node> qualified = has_dot ? qualified_name(state, term) : std::nullopt;
    is_method = has_dot && !qualified;
    name = term[has_dot ? 2 : 0];
    callee = qualified ? qualified->spelling() : std::string(name.text());
    if (is_method) arguments.push_back(term[1]);
    for (const Term argument : term.children(has_dot ? 3 : 1)) arguments.push_back(argument);
  }
  Term term;
  bool is_method = false;
  Term name;
  std::string callee;  // `name`, with a qualifier if it is another module's
  std::vector<Term> arguments;
  bool is_on_sequence = false;
};

const BuiltIn* find_built_in(std::string_view name) {
  const auto* found = std::ranges::find(kBuiltIns, name, &BuiltIn::name);
  return found == kBuiltIns.end() ? nullptr : found;
}

// A method is sought in the module of its receiver's type, then in scope, and last among the used
// modules. Gives false if that takes a type which a trial has yet to find.
bool seek_callee(const Resolution& state, Application& call) {
  call.is_on_sequence =
      !call.arguments.empty() && state.symbols.outline(call.arguments.front()).is_sequence;
  if (!call.is_method) return true;
  const std::string_view name = call.name.text();
  const bool is_built_in = find_built_in(name) != nullptr;
  const bool is_in_scope =
      is_built_in || (state.symbols.value(name) && !state.symbols.is_last_resort(name));
  const Declared* foreign = nullptr;
  if (state.receivers == nullptr) {
    if (state.names.may_be_foreign(name)) return false;
    if (is_built_in && state.symbols.is_own(name) && !call.is_on_sequence) return false;
  } else if (const auto found = state.receivers->find(call.name.span().begin);
             found != state.receivers->end()) {
    call.is_on_sequence = found->second.is_sequence;
    if (found->second.data != nullptr) foreign = state.names.method_of(*found->second.data, name);
    if (foreign != nullptr && !foreign->item->is_public && is_in_scope) foreign = nullptr;
  }
  if (foreign == nullptr && !is_in_scope) foreign = state.names.extension(name);
  if (foreign != nullptr) call.callee = state.names.spelling_of(*foreign->item, name);
  return true;
}

// A Method as a trial keeps it.
Node undecided(Resolution& state, const Application& call) {
  Nodes parts;
  for (const Term argument : call.arguments) parts.push_back(expression(state, argument));
  parts.insert(parts.begin() + 1, same(call.name));
  return form(Kind::Method, std::move(parts), call.term);
}

bool takes_data_first(const Resolution& state, Term declaration) {
  Term sort = receiver_type(declaration);
  if (sort && is_one_of(sort.kind(), Kind::RefType, Kind::RefMutType)) sort = sort[1];
  if (!sort || !is_one_of(sort.kind(), Kind::NamedType, Kind::AppliedType)) return false;
  return state.symbols.is_own_type((sort.is_atom() ? sort : sort.head()).text());
}

// In runtime code `v.size()` is another language's `len`.
const BuiltIn* cost_function(const Resolution& state, const Application& call) {
  const auto* found = std::ranges::find(kCostFunctions, call.callee, &BuiltIn::name);
  if (found == kCostFunctions.end() || (call.is_method && !state.is_ghost)) return nullptr;
  const Term item = state.symbols.value(found->name);
  const bool is_hidden =
      item && !(found->of_sequences && call.is_on_sequence && takes_data_first(state, item));
  return is_hidden ? nullptr : found;
}

// An item hides the built-in of its name. But a sequence's own operations are sought first for a
// method, and stay in reach where the item could not take a sequence.
const BuiltIn* built_in(const Resolution& state, const Application& call) {
  const BuiltIn* found = find_built_in(call.callee);
  if (found == nullptr) return cost_function(state, call);
  const Term item = state.symbols.value(found->name);
  if (!item || state.symbols.is_last_resort(found->name)) return found;
  if (!found->of_sequences || call.arguments.size() != found->count) return nullptr;
  if (!call.is_on_sequence) return nullptr;
  const bool is_own_operation =
      call.is_method && !is_ghost(found->kind) && found->kind != Kind::Hash;
  return is_own_operation || takes_data_first(state, item) ? found : nullptr;
}

Term without_borrow(Term term) {
  return is_one_of(term.kind(), Kind::Borrow, Kind::Lend) ? term[1] : term;
}

Node panic_with(Resolution& state, Term message, Term at) {
  if (message.kind() == Kind::Text) return form(Kind::Panic, {same(message[1])}, at);
  state.reporter.error(message, kWrongType, "`panic` takes a string literal",
                       R"(write `panic("why");`)");
  return form(Kind::Panic, {atom(Kind::String, R"("")", message)}, at);
}

// `at` is the statement, for a form that is one.
Node built_in_form(Resolution& state, const BuiltIn& known, const Application& call, Term at) {
  const std::vector<Term>& arguments = call.arguments;
  if (arguments.size() != known.count) {
    state.reporter.wrong_count(
        call.term,
        fmt::format("`{}` takes {}{}", known.name, count_of(known.count, "argument"),
                    call.is_method ? ", counting the one before the `.`" : ""),
        arguments.size(), fmt::format("write `{}`", known.usage));
    if (known.kind != Kind::Panic) return reported(call.term);
    return form(Kind::Panic, {atom(Kind::String, R"("")", at)}, at);
  }
  if (known.kind == Kind::Panic) return panic_with(state, arguments.front(), at);

  const bool pushes = known.kind == Kind::Push;
  const GhostContext ghost(state,
                           pushes && is_ghost_place(state, without_borrow(arguments.front())));
  Nodes parts;
  for (const Term argument : arguments) {
    if (parts.empty() && writes_place(known.kind)) {
      parts.push_back(place(state, without_borrow(argument)));
    } else {
      const bool only_reads = argument.kind() == Kind::Borrow && !writes_place(known.kind);
      parts.push_back(expression(state, only_reads ? argument[1] : argument));
    }
  }
  if (pushes && state.is_ghost) {
    const Node longer =
        form(Kind::Concat, {parts[0], form(Kind::SeqLit, {parts[1]}, arguments[1])}, call.term);
    return form(Kind::GhostSet, {parts[0], longer}, at);
  }
  if (known.kind == Kind::Contains && !state.is_ghost)
    return form(Kind::In, {parts[1], parts[0]}, call.term);
  return form(known.kind, std::move(parts), is_statement(known.kind) ? at : call.term);
}

// Verus has `s.push(x)` for the longer sequence.
Node pushed_as_value(Resolution& state, const Application& call) {
  const Term whole = call.arguments.front();
  const Term last = call.arguments.back();
  state.reporter
      .error(call.term, kWrongType, "`push` is a statement, and gives no value",
             "write `s ++ [x]` for the longer sequence")
      .suggestions.push_back(
          replacing(call.term, fmt::format("({} ++ [{}])", whole.written(), last.written())));
  return form(Kind::Concat,
              {expression(state, whole), form(Kind::SeqLit, {expression(state, last)}, last)},
              call.term);
}

// The callee's Name, then the arguments.
Nodes callee_and_arguments(Resolution& state, const Application& call) {
  const Term declaration = state.symbols.value(call.callee);
  const GhostContext ghost(state, declaration && declaration.kind() == Kind::Lemma);
  const Term receiver = call.is_method ? receiver_type(declaration) : Term();
  Nodes parts = {call.callee == call.name.text()
                     ? constructor_name(state, call.name).value_or(same(call.name))
                     : atom(Kind::Name, call.callee, call.name)};
  for (const Term argument : call.arguments) {
    const bool lends = parts.size() == 1 && receiver && receiver.kind() == Kind::RefMutType &&
                       argument.kind() != Kind::Lend;
    parts.push_back(lends ? form(Kind::Lend, {place(state, argument)}, argument)
                          : expression(state, argument));
  }
  return parts;
}

// What is neither built in nor an item's application.
std::optional<Node> unusual(Resolution& state, const Application& call) {
  return call.is_method && call.callee == call.name.text() ? foreign_method(state, call.term)
                                                           : std::nullopt;
}

}  // namespace

Node application(Resolution& state, Term term) {
  Application call(state, term);
  if (!seek_callee(state, call)) return undecided(state, call);
  const BuiltIn* known = built_in(state, call);
  if (known != nullptr && known->kind == Kind::Push && state.is_ghost &&
      call.arguments.size() == 2) {
    return pushed_as_value(state, call);
  }
  Node node = known != nullptr ? built_in_form(state, *known, call, term)
                               : unusual(state, call).value_or(Node());
  if (!node) return list(Kind::Apply, callee_and_arguments(state, call), term);
  if (!is_statement(node.kind())) return node;
  state.reporter.error(
      term, kWrongType, fmt::format("`{}` is a statement, and gives no value", call.callee),
      "end it with `;`, in an `if` or a `match` statement if it is one of several cases");
  return reported(term);
}

Node call_statement(Resolution& state, Term term, Term at) {
  Application call(state, term);
  if (!seek_callee(state, call)) return form(Kind::Do, {undecided(state, call)}, at);
  const BuiltIn* known = built_in(state, call);
  const Node node = known != nullptr ? built_in_form(state, *known, call, at)
                                     : unusual(state, call).value_or(Node());
  if (node) return is_statement(node.kind()) ? node : form(Kind::Do, {node}, at);

  const Term callee = state.symbols.value(call.callee);
  const bool gives_nothing =
      callee ? callee.kind() == Kind::Lemma ||
                   (is_spec(callee) && view::Signature(callee).result.size() == 1)
             : state.is_ghost;
  Nodes parts = callee_and_arguments(state, call);
  if (gives_nothing) return form(Kind::Call, std::move(parts), at);
  return form(Kind::Do, {list(Kind::Apply, std::move(parts), term)}, at);
}

}  // namespace b17::checker::resolving

namespace b17::checker {

bool is_built_in_function(std::string_view name) {
  return resolving::find_built_in(name) != nullptr;
}

}  // namespace b17::checker
