// The variables of one item, and which of them can be named at the point being checked.
#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "context.hpp"

namespace b17::checker {

// Adds a variable to an item, and annotates the Name that binds it.
Variable& add_variable(Module& module, Item& item, Term name, Type type, Variable::Role role,
                       Mode mode);

class Scope {
 public:
  // What is declared while it lives can be named only below `term`.
  class Block {
   public:
    Block(Scope& scope, Term term)
        : scope_(scope), depth_(scope.bound_.size()), outer_(std::exchange(scope.block_, term)) {}
    ~Block() {
      scope_.unbind_down_to(depth_);
      scope_.block_ = outer_;
    }
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

   private:
    Scope& scope_;
    std::size_t depth_;
    Term outer_;
  };

  Scope(Context& context, Item& item) : context_(context), item_(item) {}

  // Brings a variable into sight from the end of `after` to the end of the innermost Block, and
  // reports it if its name is taken. A parameter is in no Block, and comes after nothing.
  void introduce(Variable& variable, Term after = {});
  Variable& declare(Term name, Type type, Variable::Role role, Mode mode, Term after);
  // A List of bindings with exact types, in sight after that list.
  void declare_exact(Term bindings, Variable::Role role);

  const Variable* find(std::string_view name) const;
  // The variable that a use means. Null if there is none, which has then been reported.
  const Variable* resolve(Term use);
  // For B17-2, once the whole item has been read.
  void report_shadowings();

 private:
  struct Bound {
    std::string_view name;
    const Variable* shadowed;  // what the name meant before, which only an error leaves non-null
  };
  void unbind_down_to(std::size_t depth);
  void report_repeat(const Variable& variable, const Variable& earlier);
  void report_unknown(Term use);

  Context& context_;
  Item& item_;
  Term block_;
  std::unordered_map<std::string_view, const Variable*> visible_;
  std::vector<Bound> bound_;
  std::vector<std::pair<const Variable*, const Variable*>> shadowings_;  // each with what it hides
  // Parameters, locals and pattern names: those that are unique across the whole item.
  std::unordered_map<std::string_view, const Variable*> locals_;
};

}  // namespace b17::checker
