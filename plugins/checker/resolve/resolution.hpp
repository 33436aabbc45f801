// The rules of the resolver. Each takes a written term and gives the node that it stands for.
//
// Every rule leaves a resolved term as it is, since tools check changed copies of resolved trees.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "b17/kit/term_builder.hpp"
#include "reporter.hpp"
#include "resolve/resolver.hpp"
#include "resolve/symbols.hpp"

namespace b17::checker::resolving {

using build::Node;
using build::Nodes;

// Another language's name, and ours.
using Renaming = std::pair<std::string_view, std::string_view>;

struct Resolution {
  Reporter& reporter;
  Symbols symbols;
  const Names& names;
  const Receivers* receivers;  // null in a trial
  bool is_ghost = false;
};

// Makes the code ghost while it lives, if `ghost` is set.
class GhostContext {
 public:
  explicit GhostContext(Resolution& state, bool ghost = true)
      : state_(state), was_ghost_(std::exchange(state.is_ghost, state.is_ghost || ghost)) {}
  ~GhostContext() { state_.is_ghost = was_ghost_; }
  GhostContext(const GhostContext&) = delete;
  GhostContext& operator=(const GhostContext&) = delete;

 private:
  Resolution& state_;
  bool was_ghost_;
};

// ---- nodes.cpp. A node takes the span of the term `at` ----

// Thrown by `list` for a node that no module has room for.
struct TooDeep : std::exception {
  explicit TooDeep(Term term) : at(term) {}
  Term at;
};

Node atom(Kind kind, std::string_view spelling, Term at);
Node list(Kind kind, Nodes children, Term at);
Node form(Kind kind, Nodes operands, Term at);
Node same(Term term);
// The kind of expression that a Word of a Chain or a Compound names.
Kind operation_of(Term word);
// Stands for an expression whose error has been reported.
Node reported(Term at);
// Reports a habit from another language, which `fix` mends.
void slip(Resolution& state, Term at, std::string message, std::string help,
          std::optional<Splice> fix);

// ---- declarations.cpp ----

// Adds what an item stands for: none, one or two items.
void add_item(Resolution& state, Term item, Nodes& items);
// The expression of a `decreases`, given all that its clauses list.
Node measure(Nodes parts, Term at);

// ---- type_forms.cpp ----

Node type(Resolution& state, Term term);
Node type_parameter(Resolution& state, Term term);

// ---- statement_forms.cpp, writes.cpp ----

Node statement(Resolution& state, Term term);
// Adds a run of statements, which is a scope.
void add_statements(Resolution& state, Terms terms, Nodes& nodes);
// Reports a term that is no place.
Node place(Resolution& state, Term term);
bool is_ghost_place(Resolution& state, Term term);
Node assignment(Resolution& state, Term term);

// ---- expression_forms.cpp, chains.cpp ----

Node expression(Resolution& state, Term term);
Nodes expressions(Resolution& state, Terms terms);
Node chain(Resolution& state, Term term);
// Whether evaluating it twice is the same as once, and takes no more than twice the room.
bool is_repeatable(const Resolution& state, const Node& node);

// ---- binders.cpp ----

// Declares a Name or a Wildcard. The Name `_` becomes a fresh one.
Node declare(Resolution& state, Term name, const Outline& outline = {});
Node pattern(Resolution& state, Term term, const Outline& outline = {});
// A Match or a MatchStmt.
Node cases(Resolution& state, Term term);
// Any form that view::Quantifier takes.
Node quantified(Resolution& state, Term term);

// ---- paths.cpp ----

// The name that a Method or a Field is, if what stands before its `.` is a module's qualifier.
std::optional<Node> qualified_name(Resolution& state, Term term);
// Reports a Name or a NamedType whose qualifier is a module that has no `use`.
void require_use(Resolution& state, Term name);

// ---- applications.cpp ----

// An Apply or a Method.
Node application(Resolution& state, Term term);
// The same where it stands alone, within the statement `at`.
Node call_statement(Resolution& state, Term term, Term at);

// ---- habits.cpp ----

// The constructor that a Name or a Variable means, be it spelt `Some` or `Tree.Leaf`.
std::optional<Node> constructor_name(Resolution& state, Term name);
// What a Method or a Field of another language's library means, if nothing here has its name.
std::optional<Node> foreign_method(Resolution& state, Term term);
std::optional<Node> foreign_field(Resolution& state, Term term);

}  // namespace b17::checker::resolving
