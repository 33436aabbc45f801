// The expressions that guesses are made of. They are ghost and have no checks, so a guess can say
// nothing that needs a proof of its own. Outside its `requires`, a function has some unknown value.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "b17/ir.hpp"
#include "b17/kit/term_builder.hpp"

namespace b17::lower {

// Unlike an ir::Expr it can be copied and compared.
struct GhostTerm {
  Type type;
  build::Node shown;
  std::function<ir::Expr(Term origin)> make;
};
using GhostTerms = std::vector<GhostTerm>;

class GhostTermBuilder {
 public:
  // Gives what stands for a variable of the source, or nothing if it can't be named here.
  using Lookup = std::function<std::optional<GhostTerm>(const Variable&)>;
  // Gives the callee of an application, or nothing if a guess may not apply it.
  using FindCallee = std::function<std::optional<ir::Callee>(Term application)>;

  GhostTermBuilder(const Module& module, Lookup lookup, FindCallee find_callee = {});

  const Module& module() const { return module_; }
  // Nothing, unless it is made of variables, parts, lengths, arithmetic and such applications.
  std::optional<GhostTerm> from(Term term) const;

  GhostTerm number(const Integer& value) const;
  static GhostTerm read(const Variable& variable);
  GhostTerm part(const GhostTerm& whole, std::uint32_t constructor, std::uint32_t field) const;
  static GhostTerm element(const GhostTerm& sequence, const GhostTerm& index);
  // An integer as it is, a sequence's length, or a data value's rank.
  GhostTerm size(const GhostTerm& value) const;
  // The language's `size`, which counts all of a value's parts.
  GhostTerm total_size(const GhostTerm& value) const;
  GhostTerm bit_length(const GhostTerm& value) const;
  static GhostTerm prefix(const GhostTerm& sequence, const GhostTerm& count);
  static GhostTerm apply(const ir::Callee& callee, Type result, const GhostTerms& arguments);
  GhostTerm is(const GhostTerm& value, std::uint32_t constructor) const;
  // `kind` is an arithmetic operation, Less, LessEqual or Equal.
  GhostTerm binary(Kind kind, const GhostTerm& left, const GhostTerm& right) const;
  GhostTerm difference(const GhostTerm& high, const GhostTerm& low) const;
  GhostTerm plus(const GhostTerm& term, const Integer& amount) const;
  static GhostTerm choice(const GhostTerm& test, const GhostTerm& then, const GhostTerm& otherwise);
  GhostTerm distance(const GhostTerm& one, const GhostTerm& other) const;
  // That `count` is at most `step` for each high bit that a sized integer's magnitude leaves
  // unused.
  GhostTerm within_leading_zeros(const GhostTerm& count, const Integer& step,
                                 const GhostTerm& value) const;
  GhostTerm tuple(const GhostTerms& parts) const;
  // That `claim` holds whenever `index` is an index of the sequence.
  GhostTerm at_every_index(const Variable& index, const GhostTerm& sequence,
                           const GhostTerm& claim) const;

 private:
  std::optional<GhostTerm> from_part(Term term) const;
  std::optional<GhostTerm> from_pair(Term term) const;
  std::optional<GhostTerm> from_application(Term term) const;

  const Module& module_;
  Lookup lookup_;
  FindCallee find_callee_;
  Type int_;
  Type bool_;
};

}  // namespace b17::lower
