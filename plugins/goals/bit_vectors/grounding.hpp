// Facts without quantifiers, which hold in any model of the given ones once the new constants have
// values. A quantifier stays only as a proposition: it implies its instances, and if it fails, it
// fails at a new constant. So it may stand anywhere in a formula.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "bit_vectors/matching.hpp"

namespace b17::goals::bit_vectors {

class Grounding {
 public:
  explicit Grounding(const IntegerFunctions& functions) : functions_(functions) {}

  // The terms of earlier facts get their instances first.
  void assume(Formula fact);
  void mention(Formula term);
  void instantiate();

  const Formulas& facts() const { return facts_; }
  const TermIndex& terms() const { return terms_; }

 private:
  // Wherever `premise` holds, so does `body`, for all values of the variables.
  struct Universal {
    Formula premise;
    Formulas variables;
    Formula body;
    std::vector<Formulas> triggers;
    bool is_written = false;  // by the program, with no trigger
    bool feeds_itself = false;
    std::set<Bindings> used;
  };
  struct Instance {
    Formula formula;
    std::uint32_t generation = 0;
  };

  void drain();
  void split(Formula fact);
  bool is_known(Formula formula) const;
  void scan(Formula root);
  void note(Formula part);
  void note_data(Formula part);
  void note_quantifier(Formula quantifier, bool truth);
  void add_universal(Universal universal);
  void find_instances(Universal& universal, std::vector<Instance>& found);

  const IntegerFunctions& functions_;
  Formulas facts_;
  Formulas pending_;
  std::unordered_set<smt::Expr> known_;
  std::set<std::pair<smt::Expr, bool>> scanned_;  // each with a truth value that it may need
  TermIndex terms_;
  // For each part, how many instances of quantifiers that feed themselves led to it.
  std::unordered_map<smt::Expr, std::uint32_t> generations_;
  std::uint32_t generation_ = 0;  // of the fact at hand
  std::vector<Universal> universals_;
  Formulas witnesses_;  // the new constants that are integers
  std::size_t instances_ = 0;
};

}  // namespace b17::goals::bit_vectors
