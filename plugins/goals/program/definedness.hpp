// The goals of partial operations: BOUNDS, OVERFLOW, DIV, FIELD, and those of applying a ghost-fn.
#pragma once

#include <string>

#include "program/path.hpp"

namespace b17::goals {

class Definedness final : public Observer {
 public:
  explicit Definedness(Path& path) : path_(path) {}

  void operation(Term term, const Formulas& operands, const Scope& scope) override;

  // An `idx`, or a `set-idx`.
  void index(Term term, Formula sequence, Formula position, const Scope& scope);
  void fits(Term term, const std::string& text, Formula result, const Scope& scope);
  // The TERM goal of a Call or Apply of the item itself. `callee` holds the arguments.
  void descent(Term call, Scope& callee, const Scope& scope, bool runtime);

 private:
  void arithmetic(Term term, const Formulas& operands, const Scope& scope);
  void division(Term term, Formula dividend, Formula divisor, const Scope& scope);
  void application(Term term, const Formulas& arguments, const Scope& scope);
  void field(Term term, Formula subject, const Scope& scope);
  void require(Family family, Term term, std::string text, Formula condition, const Scope& scope);

  Path& path_;
};

}  // namespace b17::goals
