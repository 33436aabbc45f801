// The expressions that guesses are made of. They are ghost, have no checks and apply no function,
// so a guess can say nothing that needs a proof of its own.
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

  GhostTermBuilder(const Module& module, Lookup lookup);

  const Module& module() const { return module_; }
  // Nothing, unless it is made of variables, parts, lengths and arithmetic.
  std::optional<GhostTerm> from(Term term) const;

  GhostTerm number(const Integer& value) const;
  static GhostTerm read(const Variable& variable);
  GhostTerm part(const GhostTerm& whole, std::uint32_t constructor, std::uint32_t field) const;
  static GhostTerm element(const GhostTerm& sequence, const GhostTerm& index);
  // An integer as it is, a sequence's length, or a data value's rank.
  GhostTerm size(const GhostTerm& value) const;
  GhostTerm is(const GhostTerm& value, std::uint32_t constructor) const;
  // `kind` is an arithmetic operation, Less, LessEqual or Equal.
  GhostTerm binary(Kind kind, const GhostTerm& left, const GhostTerm& right) const;
  GhostTerm plus(const GhostTerm& term, const Integer& amount) const;
  static GhostTerm choice(const GhostTerm& test, const GhostTerm& then, const GhostTerm& otherwise);
  GhostTerm tuple(const GhostTerms& parts) const;
  // That `claim` holds whenever `index` is an index of the sequence.
  GhostTerm at_every_index(const Variable& index, const GhostTerm& sequence,
                           const GhostTerm& claim) const;

 private:
  std::optional<GhostTerm> from_part(Term term) const;
  std::optional<GhostTerm> from_pair(Term term) const;

  const Module& module_;
  Lookup lookup_;
  Type int_;
  Type bool_;
};

}  // namespace b17::lower
