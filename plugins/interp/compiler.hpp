// From a checked module's terms to nodes, an item at a time and only once it is reached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "b17/views.hpp"
#include "machine/code.hpp"

namespace b17::interp {

class Compiler;

// Whether an expression is in ghost code or in runtime code.
enum class Use : std::uint8_t { Ghost, Runtime };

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
  explicit Compiler(const Module& module) : module_(module), fast_paths_(module) {}

  const Module& module() const { return module_; }
  Routine& routine(const Item& item);
  FastPaths& fast_paths() { return fast_paths_; }
  Site& site(Family family, Term node, Term clause, Use use);
  const std::vector<std::unique_ptr<Site>>& sites() const { return sites_; }
  // Whether some value of its variables might make a ghost expression fault.
  bool could_fault(Term expression);

 private:
  using SiteKey = std::tuple<Family, const Tree*, TermId, const Tree*, TermId>;
  bool form_could_fault(Term expression);
  bool application_could_fault(const Item& callee);

  const Module& module_;
  FastPaths fast_paths_;
  std::unordered_map<const Item*, Routine> routines_;
  std::vector<std::unique_ptr<Site>> sites_;
  std::map<SiteKey, Site*> site_index_;
  std::unordered_map<const Item*, bool> faulting_;
  std::size_t unfolding_ = 0;
};

ExprPtr compile(Routine& routine, Term expression, Use use);
Exprs compile_all(Routine& routine, Terms expressions, Use use);
StmtPtr compile_statement(Routine& routine, Term statement);
Stmts compile_statements(Routine& routine, Terms statements);

// What those hand over to, by the file in constructs/ that defines it.
// leaves.cpp
ExprPtr compile_literal(Term term, Cell constant);
ExprPtr compile_variable(Routine& routine, Term term);
ExprPtr compile_borrow(Routine& routine, Term term);
// scalars.cpp and ghost_scalars.cpp
ExprPtr compile_scalar(Routine& routine, Term term);
ExprPtr compile_ghost_scalar(Routine& routine, Term term);
// reads.cpp
ExprPtr compile_length(Routine& routine, Term term, Use use);
ExprPtr compile_element(Routine& routine, Term term, Use use);
ExprPtr compile_tuple_part(Routine& routine, Term term, Use use);
ExprPtr compile_field(Routine& routine, Term term, Use use);
ExprPtr compile_constructor_test(Routine& routine, Term term, Use use);
// structures.cpp
ExprPtr compile_if(Routine& routine, Term term, Use use);
ExprPtr compile_match(Routine& routine, Term term, Use use);
ExprPtr compile_seq_build(Routine& routine, Term term, Use use);
ExprPtr compile_construction(Routine& routine, Term term, Use use, Tag tag);
// collections.cpp, sets.cpp and quantifiers.cpp
ExprPtr compile_collection(Routine& routine, Term term);
ExprPtr compile_comprehension(Routine& routine, Term term);
ExprPtr compile_quantifier(Routine& routine, Term term);
// calls.cpp
ExprPtr compile_application(Routine& routine, Term term);
StmtPtr compile_call(Routine& routine, Term term);
StmtPtr compile_return(Routine& routine, Term term);
// places.cpp
ExprPtr compile_replace(Routine& routine, Term term);
StmtPtr compile_element_write(Routine& routine, Term term);
StmtPtr compile_push(Routine& routine, Term term);
// control.cpp
StmtPtr compile_block(Routine& routine, Term term);
StmtPtr compile_if_statement(Routine& routine, Term term);
StmtPtr compile_match_statement(Routine& routine, Term term);
StmtPtr compile_while(Routine& routine, Term term);

inline bool is_scalar(Type type) {
  return type.kind() == TypeKind::Bool || type.kind() == TypeKind::I64;
}
inline Tag scalar_tag(Type type) { return type.kind() == TypeKind::Bool ? Tag::Bool : Tag::Word; }

}  // namespace b17::interp
