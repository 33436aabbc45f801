#include "hints/quotients.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "theory/terms.hpp"

namespace b17::goals {
namespace {

using smt::Op;

constexpr std::size_t kMostUnfoldings = 300;
// Of one divisor. With more than these, the pairs would cost more than they give.
constexpr std::size_t kMostDividends = 24;
constexpr std::size_t kMostNearDividends = 6;

// The dividends of each divisor. A solver does well enough with halves.
class Quotients {
 public:
  Quotients(Theory& theory, const Definitions& definitions)
      : theory_(theory), definitions_(definitions) {
    find_dividing_functions();
    // Unfolding adds terms to the store, which are then met in their turn.
    std::size_t unfoldings = 0;
    for (std::size_t id = 0; id < theory.store().size(); ++id) {
      const Formula term(theory.store(), static_cast<smt::Expr>(id));
      if (!term.is_ground()) continue;
      if (is_division(term)) {
        const Formulas operands = term.operands();
        dividends_[theory.store().number_of(operands[1])].insert(operands[0]);
      } else if (applies_dividing_function(term) && unfoldings++ < kMostUnfoldings) {
        definitions.unfolded(term);
      }
    }
  }

  void state_all() {
    bool has_neighbours = false;
    for (const auto& [divisor, dividends] : dividends_) {
      has_neighbours |= state_pairs(divisor, dividends);
    }
    if (!has_neighbours && !theory_.encoding().laws) return;
    for (const auto& [divisor, dividends] : dividends_) {
      for (const smt::Expr dividend : dividends) state_finer({theory_.store(), dividend}, divisor);
    }
  }

 private:
  bool is_division(Formula term) const {
    return is_one_of(term.op(), Op::Div, Op::Mod) &&
           theory_.store().number_of(theory_.store().operands(term)[1]) > 2;
  }
  bool applies_dividing_function(Formula term) const {
    return term.op() == Op::Apply && dividing_.contains(term.function());
  }

  void find_dividing_functions() {
    const auto divides = [&](Formula part) {
      return is_division(part) || applies_dividing_function(part);
    };
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (const auto& [function, definition] : definitions_.functions) {
        if (dividing_.contains(function)) continue;
        if (std::ranges::any_of(parts_of(definition.body, false), divides)) {
          has_grown = dividing_.insert(function).second;
        }
      }
    }
  }

  // Gives whether two of them differ by a literal.
  bool state_pairs(const Integer& divisor, const std::set<smt::Expr>& all) {
    Formulas dividends;
    for (const smt::Expr each : all) dividends.emplace_back(theory_.store(), each);
    // Each written division has a twin for a negative dividend.
    std::erase_if(dividends, [](Formula dividend) { return dividend.op() == Op::Negate; });
    if (dividends.size() > kMostDividends) return false;
    const bool tries_any = theory_.encoding().laws && dividends.size() <= kMostNearDividends;
    bool has_neighbours = false;
    for (std::size_t second = 0; second < dividends.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const Formula a = dividends[first];
        const Formula b = dividends[second];
        const Polynomial gap = polynomial_of(b) - polynomial_of(a);
        if (gap.degree() == 0) {
          has_neighbours = true;
          const Integer distance = gap.coefficient({});
          state(a + b, theory_.shifted_quotient(a, b, distance, divisor) &&
                           theory_.shifted_quotient(-a, -b, -distance, divisor));
        } else if (tries_any) {
          state(a + b,
                theory_.near_quotient(a, b, divisor) && theory_.near_quotient(b, a, divisor));
        }
      }
    }
    return has_neighbours;
  }

  // Against the next multiple of the divisor by which the same term is divided.
  void state_finer(Formula dividend, const Integer& divisor) {
    for (auto next = dividends_.upper_bound(divisor); next != dividends_.end(); ++next) {
      if (next->first % divisor != 0 || !next->second.contains(dividend)) continue;
      return state(dividend, theory_.finer_quotient(dividend, divisor, next->first / divisor));
    }
  }

  void state(Formula subject, Formula law) { theory_.state_about(subject, "two quotients", law); }

  Theory& theory_;
  const Definitions& definitions_;
  std::unordered_set<smt::FunctionId> dividing_;
  std::map<Integer, std::set<smt::Expr>> dividends_;
};

}  // namespace

void relate_quotients(Theory& theory, const Definitions& definitions) {
  Quotients(theory, definitions).state_all();
}

}  // namespace b17::goals
