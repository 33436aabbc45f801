// What is likely to be known of the integers and lengths at one point of a def. Nothing here is
// trusted: it only suggests claims, which are then proved or dropped.
//
// An estimate is a polynomial in roots, which keep their values: the parameters as they were on
// entry, and the indexes of the loops around.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cost/quantities.hpp"

namespace b17::agent::cost {

struct Range {
  Amount low;
  Amount high;

  Amount& at(Side side) { return side == Side::Low ? low : high; }
  const Amount& at(Side side) const { return side == Side::Low ? low : high; }
  bool is_exact() const { return low && low == high; }
};

class Estimates {
 public:
  // On entry.
  Estimates(const Module& module, const Item& item);

  Amount extreme(const Polynomial& quantity, Side side) const;
  Range range(const Polynomial& quantity) const;
  // The atoms of which something has been learnt.
  std::vector<Node> known_atoms() const;

  void add_root(const Node& variable);
  // From now on the variable is no root, and lies in this range.
  void drop_root(const Node& variable, const Range& range);
  // A declaration or an assignment.
  void bind(const Node& place, const Node& value);
  void set(const Node& atom, const Range& range) { known_[atom] = range; }
  void forget(const Path& written);
  // Takes from a true claim the bounds that are still missing.
  void assume(const Node& claim) { assume(claim, 0, false); }
  void assume_natural(const Polynomial& gap) { assume_natural(gap, false); }
  // Keeps what holds on another path too.
  void join(const Estimates& other);

 private:
  Amount of_atom(const Node& atom, Side side) const;
  Amount learnt(const Node& atom, Side side) const;
  Amount by_form(const Node& atom, Side side) const;
  Amount by_contract(const Node& application, Side side) const;
  Amount of_choice(const Node& choice, Side side) const;
  Amount by_default(const Node& atom, Side side) const;
  // The same value in roots, or no node.
  Node rooted(const Node& expression) const;
  Node rooted_parts(const Node& expression) const;
  void assume(const Node& claim, int depth, bool is_for_all);
  void assume_natural(const Polynomial& gap, bool is_for_all);

  const Module* module_;
  // An index that is `_` stands for every element, as in `len(rows[_])`.
  std::map<Node, Range> known_;
  std::set<Node> naturals_;              // the roots that are known not to be negative
  std::map<std::string, Node> origins_;  // the root value that a variable started with
  std::vector<Path> written_;            // since then
};

}  // namespace b17::agent::cost
