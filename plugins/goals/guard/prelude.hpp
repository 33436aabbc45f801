// All the built-in axioms at one element type, for the guards that try to refute them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "theory/theory.hpp"

namespace b17::goals {

enum class ElementKind : std::uint8_t { Integer, Bool, Sequence, Tuple, Data, Set };

// What a prelude holds the axioms of.
enum class Topic : std::uint8_t { Collections, Bits, Order, Typing, Sizes, Bounds };

class Prelude {
 public:
  explicit Prelude(ElementKind kind, Strategy strategy = Strategy::Plain,
                   Topic topic = Topic::Collections);

  std::string name() const {
    if (topic_ == Topic::Bits) return "bit operations";
    if (topic_ == Topic::Typing) return "sequences of bytes";
    if (topic_ == Topic::Sizes) return "the sizes of " + print(element_);
    if (topic_ == Topic::Bounds) return "products and bit lengths";
    if (topic_ == Topic::Order) return "the order of " + print(element_);
    return "elements of type " + print(element_) +
           (theory_.encoding().laws ? ", with the laws" : "");
  }
  Theory& theory() { return theory_; }
  Type element() const { return element_; }

  // Claims `false` from every axiom, and from terms that make each one fire.
  smt::Query probe();
  // The axioms that some small values falsify in the intended model.
  std::vector<std::string> false_axioms(std::uint64_t seed);

 private:
  Type make_element(ElementKind kind);
  void declare_all();
  void declare_bits();
  void declare_order();
  void declare_typing();
  void declare_sizes();
  void declare_bounds();

  TypeTable types_;
  DataType tree_;
  DataType choice_;
  GoalSet set_;
  Theory theory_;
  Type element_;
  Topic topic_;
  // What reaches queries only as facts about particular terms, here for all values.
  std::vector<Axiom> schemas_;
};

// One with the axioms for each kind of element, and then some with the laws too.
std::vector<std::unique_ptr<Prelude>> sample_preludes();

}  // namespace b17::goals
