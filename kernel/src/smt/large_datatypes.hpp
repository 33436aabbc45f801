// Datatypes that unfold to a huge size, as when each of 25 records holds two of the one before.
//
// A solver spells out each value of a datatype in full, in time and memory exponential in that
// nesting. So a query has an opaque sort in such a datatype's place, with functions for its
// constructors, tests and fields, and axioms that expand a value only where a field is read. The
// datatype itself satisfies those axioms, so whatever follows from them is true of it.
#pragma once

#include <vector>

#include "b17/formulas.hpp"

namespace b17::smt {

// For each sort, whether it is such a datatype.
std::vector<bool> find_large_datatypes(const Formulas& formulas);

class OpaqueDatatype {
 public:
  // Declares the functions. `constructors` has the sorts of the fields of each.
  OpaqueDatatype(Formulas& formulas, SortId sort,
                 const std::vector<std::vector<SortId>>& constructors);

  // What stands for a Construct, a Test or a Project.
  FunctionId function_for(const Node& node) const;
  void add_axioms(Formulas& formulas, Exprs& axioms) const;

 private:
  struct Constructor {
    FunctionId construct{};
    FunctionId test{};
    std::vector<FunctionId> fields;
  };

  SortId sort_;
  FunctionId tag_;  // the index of a value's constructor
  std::vector<Constructor> constructors_;
};

}  // namespace b17::smt
