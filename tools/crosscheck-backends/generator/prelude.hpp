// The declarations that all generated programs of a module share, and the types that they allow.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/module.hpp"
#include "b17/pipeline.hpp"
#include "dice.hpp"

namespace b17::crosscheck_backends {

class Prelude {
 public:
  Prelude(Pipeline& pipeline, Subset subset);

  // A whole module: these declarations, then `items`.
  std::string module_text(std::string_view items) const;
  bool has_data() const { return has_feature(subset_, Feature::Data); }
  // B17-2's programs are written in infix, by the generator in infix/.
  bool is_infix() const { return subset_ == Subset::Two; }
  const TypeTable& types() const { return module_->types(); }

  Type i64() const { return types().make(TypeKind::I64); }
  Type boolean() const { return types().make(TypeKind::Bool); }
  Type vector_of(Type element) const { return types().make(TypeKind::Vec, {element}); }
  Type random_integer(Dice& dice) const;
  Type instance(std::string_view data, std::vector<Type> arguments) const;
  // A runtime type that nests at most `depth` deep.
  Type random_type(Dice& dice, int depth) const;
  // Slices count, as the same limits on sibling arguments do them no harm.
  bool moves(Type type) const;
  // A tuple's parts, or the types of one constructor's fields.
  std::vector<Type> parts(Type type, std::size_t constructor) const;

 private:
  Type random_data(Dice& dice, int depth) const;

  Subset subset_;
  ModulePtr module_;
  std::vector<const DataType*> data_;
};

}  // namespace b17::crosscheck_backends
