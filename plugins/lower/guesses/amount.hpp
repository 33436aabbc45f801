// An integer within one pass of a loop, as a sum of multiples of terms. What changes from pass to
// pass is known only by its ends, but it still cancels: the range `i..i + 4` is 4 long.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "guesses/ghost_term.hpp"

namespace b17::lower {

enum class Side : std::uint8_t { Least, Most };

class Amount {
 public:
  explicit Amount(Integer constant = 0) : constant_(std::move(constant)) {}
  // A term that is the same in every pass.
  static Amount steady(const GhostTerm& term);
  // Some new integer. A missing end is unknown.
  static Amount varying(std::optional<Amount> least = {}, std::optional<Amount> most = {});
  // The size of `sequence[index]`. Over all the passes it adds up to the size of the sequence.
  static Amount element_size(const GhostTermBuilder& terms, const GhostTerm& sequence,
                             const Variable& index);

  friend Amount operator+(Amount left, const Amount& right);
  friend Amount operator*(const Integer& factor, Amount amount);
  friend Amount operator-(const Amount& left, const Amount& right) { return left + -1 * right; }

  std::optional<Integer> number() const;
  // Whether its form shows that: its numbers are not, and its terms are lengths or the like.
  bool is_never_negative() const;
  // A steady amount that it is at least, or at most.
  std::optional<Amount> bound(Side side) const;
  bool has_element_size() const;
  // Takes out the sizes of the elements at this index. Gives each sequence, with its factor.
  std::vector<std::pair<Integer, GhostTerm>> take_element_sizes(const Variable& index);
  // Nothing, unless it is steady.
  std::optional<GhostTerm> term(const GhostTermBuilder& terms) const;

 private:
  struct Atom;
  struct Multiple {
    Integer factor;
    std::shared_ptr<const Atom> atom;
  };
  static Amount of(Atom atom);

  Integer constant_;
  std::vector<Multiple> multiples_;  // of different atoms, and no factor is 0
};

// What combines amounts other than by adding them.
class AmountBuilder {
 public:
  explicit AmountBuilder(const GhostTermBuilder& terms) : terms_(terms) {}

  Amount product(const Amount& left, const Amount& right) const;
  Amount quotient(const Amount& dividend, const Amount& divisor) const;
  Amount bit_length(const Amount& value) const;
  // The lesser of the two, or the greater.
  Amount extreme(Side side, const Amount& one, const Amount& other) const;
  // One of the two.
  Amount either(const Amount& one, const Amount& other) const;

 private:
  template <typename Combine>
  Amount by_ends(const Amount& left, const Amount& right, const Combine& combine) const;

  const GhostTermBuilder& terms_;
};

}  // namespace b17::lower
