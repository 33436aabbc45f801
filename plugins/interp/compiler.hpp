// From a checked module's terms to nodes, an item at a time and only once it is reached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "b17/views.hpp"
#include "machine/code.hpp"
#include "values/value_types.hpp"

namespace b17::interp {

class Compiler;
class ExitCheck;

// Whether an expression is in ghost code or in runtime code.
enum class Use : std::uint8_t { Ghost, Runtime };

// A def with its spec, a function that is one expression, or a lemma.
class Routine {
 public:
  Routine(Compiler& compiler, const Item& item);

  Compiler& compiler() const { return compiler_; }
  const Item& item() const { return item_; }
  const Module& module() const;
  const Meaning& meaning(Term term) const { return module().meaning(term); }
  bool is_subset_two() const { return item_.declaration.tree().subset() == Subset::Two; }
  std::uint32_t slot(Term variable) const { return module().variable(variable).slot; }
  std::optional<std::uint32_t> slot_if_named(Term name) const;  // nothing for `_`
  bool passes_handles() const { return passes_handles_; }
  const std::vector<std::uint32_t>& lent_slots() const { return lent_slots_; }
  // The variables that a `match` or a `for` binds to a part that it reads in place.
  const std::vector<const Variable*>& local_borrows() const { return local_borrows_; }
  Site& site(Family family, Term node, Use use = Use::Ghost) const;
  Site& site(Family family, Term node, Term clause) const;

  // After the variables comes what is read on entry: the measure, then `panics` if there is one,
  // then the meter's two counts if its steps are counted, then what `old` reads.
  std::size_t measure_slot() const { return measure_slot_; }
  std::size_t panic_slot() const { return measure_slot_ + 1; }
  std::size_t taken_slot() const { return panic_slot() + (item_.panic_condition ? 1 : 0); }
  std::size_t steps_slot() const { return taken_slot() + 1; }
  std::size_t frame_size() const { return frame_size_; }
  void remember_entry(Cell* frame) const {
    for (const auto& [read, slot] : entry_slots_) frame[slot] = read_on_entry(read, frame);
  }
  // Those values would make a write copy what they share.
  void forget_entry(Cell* frame) const {
    for (std::size_t at = measure_slot_; at < frame_size_; ++at) frame[at] = {};
  }
  // Where an expression's value is kept, if it is read on entry.
  std::optional<std::uint32_t> entry_slot(Term expression) const;

  struct Contract {
    std::vector<const Expr*> preconditions;
    std::vector<const Expr*> postconditions;  // the spec's, then the def's own
    const Expr* measure = nullptr;            // if it is recursive
    const Expr* panics = nullptr;
  };
  const Contract& contract();
  // Throws UsageError for a spec with no def.
  const Stmts& body() { return body_ ? *body_ : first_body(); }
  // The value of a function that is one expression, in its own frame. A checked run tests
  // `ensures` and `cost`.
  Cell evaluate(Machine& machine);
  // Any ghost expression of the item.
  const Expr& ghost(Term expression);

 private:
  const Stmts& first_body();
  Cell read_on_entry(Term read, const Cell* frame) const;

  Compiler& compiler_;
  const Item& item_;
  std::size_t measure_slot_;
  std::size_t frame_size_;
  bool passes_handles_;
  std::vector<std::uint32_t> lent_slots_;
  std::vector<const Variable*> local_borrows_;
  std::unordered_map<Term, std::uint32_t> entry_slots_;
  ExprPtr definition_;
  std::shared_ptr<const ExitCheck> exit_check_;  // of a definition
  std::unique_ptr<Contract> contract_;
  std::unique_ptr<Stmts> body_;
  std::unordered_map<Term, ExprPtr> ghosts_;
};

class Compiler {
 public:
  explicit Compiler(const Module& module)
      : module_(module), fast_paths_(module), types_(module.types()) {}

  const Module& module() const { return module_; }
  Routine& routine(const Item& item);
  FastPaths& fast_paths() { return fast_paths_; }
  ValueTypes& types() { return types_; }
  // Where a constant's value is kept, which is unknown until a run needs it.
  Cell& constant(const Item& item) { return constants_[&item]; }
  void forget_constants();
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
  ValueTypes types_;
  std::unordered_map<const Item*, Cell> constants_;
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
ExprPtr compile_slot(Term term, std::uint32_t slot);
ExprPtr compile_borrow(Routine& routine, Term term, Use use);
ExprPtr compile_text(Term term);
// counts.cpp
ExprPtr compile_count(Routine& routine, Term term);
ExprPtr compile_owned_copy(Term term, ExprPtr original);
// scalars.cpp and ghost_scalars.cpp
ExprPtr compile_scalar(Routine& routine, Term term);
ExprPtr compile_ghost_scalar(Routine& routine, Term term);
// sized.cpp; null for an operation that doesn't depend on a format
ExprPtr compile_sized(Routine& routine, Term term, Use use);
// vectors.cpp
ExprPtr compile_whole(Routine& routine, Term term, Use use);
ExprPtr compile_structural_comparison(Routine& routine, Term term);
// reads.cpp
ExprPtr compile_read(Routine& routine, Term term, Use use);
// structures.cpp
ExprPtr compile_if(Routine& routine, Term term, Use use);
ExprPtr compile_match(Routine& routine, Term term, Use use);
ExprPtr compile_seq_build(Routine& routine, Term term, Use use);
ExprPtr compile_construction(Routine& routine, Term term, Use use, Tag tag);
// collections.cpp, sets.cpp and quantifiers.cpp
ExprPtr compile_collection(Routine& routine, Term term);
ExprPtr compile_comprehension(Routine& routine, Term term);
ExprPtr compile_quantifier(Routine& routine, Term term);
// applications.cpp
ExprPtr compile_application(Routine& routine, Term term, Use use);
bool may_leave_its_type(const Meaning& meaning);
ExprPtr compile_conversion(Routine& routine, Term term, ExprPtr argument);
// calls.cpp
ExprPtr compile_call_for_value(Routine& routine, Term term);
StmtPtr compile_call(Routine& routine, Term term);
// exits.cpp
Stmts compile_body(Routine& routine);
StmtPtr compile_return(Routine& routine, Term term);
ExprPtr compile_try(Routine& routine, Term term);
StmtPtr compile_panic(Routine& routine, Term term);
// writes.cpp and ghost_writes.cpp
ExprPtr compile_replace(Routine& routine, Term term);
ExprPtr compile_pop(Routine& routine, Term term);
StmtPtr compile_part_write(Routine& routine, Term term);
StmtPtr compile_push(Routine& routine, Term term);
StmtPtr compile_swap(Routine& routine, Term term);
StmtPtr compile_reserve(Routine& routine, Term term);
StmtPtr compile_ghost_write(Routine& routine, Term term);
// host/externs.cpp and host/models.cpp, for the body that an extern item lacks
Stmts compile_extern(Routine& routine);
[[noreturn]] void refuse_extern(const Item& item);
ExprPtr compile_model(const Item& item);
// control.cpp and loops.cpp
StmtPtr compile_block(Routine& routine, Term term);
StmtPtr compile_if_statement(Routine& routine, Term term);
StmtPtr compile_ghost_if(Routine& routine, Term term);
StmtPtr compile_match_statement(Routine& routine, Term term);
StmtPtr compile_loop(Routine& routine, Term term);

inline bool is_under_old(Term term) {
  while (term && term.kind() != Kind::Old) term = term.parent();
  return static_cast<bool>(term);
}

// Whether its values are words that all have one tag.
inline bool is_scalar(Type type) {
  return type.kind() == TypeKind::Bool || (type.is_sized_integer() && !is_u64(type));
}
inline Tag scalar_tag(Type type) { return type.kind() == TypeKind::Bool ? Tag::Bool : Tag::Word; }

}  // namespace b17::interp
