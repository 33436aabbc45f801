// From a checked module's terms to nodes, an item at a time and only once it is reached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "machine/code.hpp"

namespace b17::interp {

class Compiler;

// Where an expression stands.
enum class Use : std::uint8_t {
  Ghost,
  Read,   // runtime code
  Owned,  // runtime code, in a position that moves a variable
};

// A def with its spec, a ghost-fn or a lemma.
class Routine {
 public:
  Routine(Compiler& compiler, const Item& item)
      : compiler_(compiler), item_(item), measure_slot_(item.variables.size()) {}

  Compiler& compiler() const { return compiler_; }
  const Item& item() const { return item_; }
  const Module& module() const;
  const Meaning& meaning(Term term) const { return module().meaning(term); }
  std::uint32_t slot(Term variable) const { return module().variable(variable).slot; }
  Site& site(Family family, Term node, Use use = Use::Ghost) const;
  Site& site(Family family, Term node, Term clause) const;

  // After the variables comes the measure at which this call was entered.
  std::size_t measure_slot() const { return measure_slot_; }
  std::size_t frame_size() const { return measure_slot() + 1; }

  struct Contract {
    std::vector<const Expr*> preconditions;
    std::vector<const Expr*> postconditions;
    const Expr* measure = nullptr;  // if it is recursive
    const Expr* result = nullptr;   // a ghost-fn's body
  };
  const Contract& contract();
  // Throws UsageError for a spec with no def.
  const Stmts& body() { return body_ ? *body_ : compile_body(); }
  // Any ghost expression of the item.
  const Expr& ghost(Term expression);

 private:
  const Stmts& compile_body();

  Compiler& compiler_;
  const Item& item_;
  std::size_t measure_slot_;
  std::unique_ptr<Contract> contract_;
  std::unique_ptr<Stmts> body_;
  std::unordered_map<Term, ExprPtr> ghosts_;
};

class Compiler {
 public:
  explicit Compiler(const Module& module) : module_(module), shortcuts_(module) {}

  const Module& module() const { return module_; }
  Routine& routine(const Item& item);
  Shortcuts& shortcuts() { return shortcuts_; }
  Site& site(Family family, Term node, Term clause, Use use);
  const std::vector<std::unique_ptr<Site>>& sites() const { return sites_; }
  // Whether a variable of this type is moved, not copied.
  bool moves(Type type);
  // Whether some value of its variables might make a ghost expression fault.
  bool could_fault(Term expression);

 private:
  using SiteKey = std::tuple<Family, const Tree*, TermId, const Tree*, TermId>;
  bool application_could_fault(const Item& callee);

  const Module& module_;
  Shortcuts shortcuts_;
  std::unordered_map<const Item*, Routine> routines_;
  std::vector<std::unique_ptr<Site>> sites_;
  std::map<SiteKey, Site*> site_index_;
  std::unordered_map<Type, bool> moving_;
  std::unordered_map<const Item*, bool> faulting_;
  std::size_t unfolding_ = 0;
};

ExprPtr compile(Routine& routine, Term expression, Use use);
Exprs compile_all(Routine& routine, Terms expressions, Use use);
StmtPtr compile_statement(Routine& routine, Term statement);
Stmts compile_statements(Routine& routine, Terms statements);

// What those hand over to, each in the file named.
ExprPtr compile_leaf(Routine& routine, Term term, Use use);       // leaves.cpp
ExprPtr compile_scalar(Routine& routine, Term term);              // scalars.cpp
ExprPtr compile_ghost_scalar(Routine& routine, Term term);        // ghost_scalars.cpp
ExprPtr compile_read(Routine& routine, Term term, Use use);       // reads.cpp
ExprPtr compile_structure(Routine& routine, Term term, Use use);  // structures.cpp
ExprPtr compile_collection(Routine& routine, Term term);          // collections.cpp
ExprPtr compile_comprehension(Routine& routine, Term term);       // sets.cpp
ExprPtr compile_quantifier(Routine& routine, Term term);          // quantifiers.cpp
ExprPtr compile_application(Routine& routine, Term term);         // calls.cpp
StmtPtr compile_call(Routine& routine, Term term);                // calls.cpp
StmtPtr compile_return(Routine& routine, Term term);              // calls.cpp
ExprPtr compile_replace(Routine& routine, Term term);             // places.cpp
StmtPtr compile_write(Routine& routine, Term term);               // places.cpp
StmtPtr compile_control(Routine& routine, Term term);             // control.cpp

// A runtime operand that is only read.
inline Use reading(Use use) { return use == Use::Ghost ? Use::Ghost : Use::Read; }
inline bool is_scalar(Type type) {
  return type.kind() == TypeKind::Bool || type.kind() == TypeKind::I64;
}
inline Tag scalar_tag(Type type) { return type.kind() == TypeKind::Bool ? Tag::Bool : Tag::Word; }

}  // namespace b17::interp
