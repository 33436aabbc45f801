// Each quantified formula Q, with free variables y, is replaced by a new predicate `holds(y)`. That
// only forgets what Q means, wherever it stands, so polarity plays no part. A proof then gives some
// of the meaning back, in lemmas of three kinds. For Q = forall x. B(x, y):
//
//   an instance       holds(s) => B(t, s)
//   a witness         B(witness(s), s) => holds(s)
//   a difference      a[difference(a, b)] = b[difference(a, b)] => a = b
//
// For `exists` the first two arrows turn round. Read `holds` as Q, and each other new function as a
// choice of counterexample: then every lemma is true, whatever the ground terms are. So a model of
// the query is a model of the problem.
#include "grounding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/goals.hpp"
#include "b17/kit/nonlinear.hpp"

namespace b17::recheck {
namespace {

using smt::Expr;
using smt::Exprs;
using smt::Op;
using smt::SortId;
using Parts = std::span<const json::value>;

constexpr std::size_t kMostSteps = 250'000;  // terms read and nodes instantiated, for one goal
constexpr std::size_t kMostDepth = 200;
constexpr std::size_t kMostDigits = 2000;
constexpr std::size_t kMostExpansion = std::size_t{1} << 20U;

void require(bool condition, std::string_view otherwise) {
  if (!condition) throw UsageError(fmt::format("its proof {}", otherwise));
}

template <typename Id = std::uint32_t>
Id number_below(const json::value& written, std::size_t bound) {
  const auto number = written.to_number<std::uint32_t>();
  require(number < bound, "names something that the goal does not have");
  return static_cast<Id>(number);
}

Parts list(const json::value& written, std::size_t at_least) {
  require(written.is_array() && written.get_array().size() >= at_least, "is malformed");
  return {written.get_array().data(), written.get_array().size()};
}

Integer numeral(const json::value& written) {
  require(written.is_string() && written.get_string().size() <= kMostDigits, "has a bad numeral");
  return Integer::parse(written.get_string()).value();
}

class Grounding {
 public:
  explicit Grounding(smt::Query query)
      : query_(std::move(query)),
        formulas_(query_.formulas),
        nodes_(formulas_.size()),
        functions_(formulas_.functions().size()) {}

  smt::Query run(const json::object& proof) && {
    Exprs assumed;
    if (const json::value* facts = proof.if_contains("facts")) {
      for (const json::value& fact : list(*facts, 0)) {
        const std::size_t position = number_below(fact, query_.assumptions.size());
        assumed.push_back(instantiate(query_.assumptions[position], {}));
      }
    } else {
      for (const Expr fact : query_.assumptions) assumed.push_back(instantiate(fact, {}));
    }
    for (const bool is_instance : {true, false}) {
      const json::value* lemmas = proof.if_contains(is_instance ? "instances" : "witnesses");
      if (lemmas == nullptr) continue;
      for (const json::value& each : list(*lemmas, 0)) {
        assumed.push_back(lemma(list(each, 1), is_instance));
      }
    }
    assumed.insert(assumed.end(), differences_.begin(), differences_.end());
    const Expr claim = instantiate(query_.claim, {});
    refuse_large_products();
    // The copy leaves out all that these do not mention.
    return make_query({.formulas = std::move(formulas_)},
                      QueryRequest{.claim = claim, .also_assume = std::move(assumed)});
  }

  // The query is a ground problem already. For each pair of terms it gains the rule of signs, which
  // a solver may not find by itself.
  smt::Query with_products(const json::value& pairs) && {
    const Expr zero = formulas_.number(0);
    const auto imply_sign = [&](Expr first, Expr second, Expr product) {
      return formulas_.implies(formulas_.conjunction({first, second}), product);
    };
    const auto plus = [&](Expr number) { return formulas_.less_equal(zero, number); };
    const auto minus = [&](Expr number) { return formulas_.less_equal(number, zero); };
    for (const json::value& pair : list(pairs, 0)) {
      const Exprs factors = terms(list(pair, 2), 0);
      const Expr product = operation("*", factors);
      const Expr left = factors[0];
      const Expr right = factors[1];
      query_.assumptions.push_back(
          formulas_.conjunction({imply_sign(plus(left), plus(right), plus(product)),
                                 imply_sign(minus(left), minus(right), plus(product)),
                                 imply_sign(plus(left), minus(right), minus(product)),
                                 imply_sign(minus(left), plus(right), minus(product))}));
    }
    refuse_large_products();
    return std::move(query_);
  }

 private:
  using Values = std::unordered_map<Expr, Expr>;
  enum class Meaning : std::uint8_t { Holds, Witness, Difference, Any };

  bool is_quantifier(Expr expr) const {
    return formulas_.op(expr) == Op::Forall || formulas_.op(expr) == Op::Exists;
  }

  Expr quantifier(const json::value& written) const {
    const auto expr = number_below<Expr>(written, nodes_);
    require(is_quantifier(expr), "instantiates what is no quantifier");
    return expr;
  }

  // Most proofs meet no quantifier.
  const Exprs& free_in(Expr quantified) {
    if (free_.empty()) free_ = smt::free_variables(formulas_);
    return free_[index(quantified)];
  }

  void count_step() { require(++steps_ <= kMostSteps, "is too large"); }

  // The values are ground and no binder is entered, so nothing can be captured.
  Expr instantiate(Expr root, Values values) {
    for (Exprs open{root}; !open.empty(); count_step()) {
      const Expr expr = open.back();
      if (formulas_.node(expr).ground) values.emplace(expr, expr);
      if (values.contains(expr)) {
        open.pop_back();
        continue;
      }
      require(formulas_.op(expr) != Op::Bound, "has an open term");
      const std::span<const Expr> parts =
          is_quantifier(expr) ? std::span<const Expr>(free_in(expr)) : formulas_.operands(expr);
      Exprs done;
      for (const Expr part : parts) {
        const auto known = values.find(part);
        known == values.end() ? open.push_back(part) : done.push_back(known->second);
      }
      if (done.size() < parts.size()) continue;
      values.emplace(expr, is_quantifier(expr) ? holds(expr, done) : formulas_.rebuild(expr, done));
    }
    return values.at(root);
  }

  Expr lemma(Parts written, bool is_instance) {
    const Expr quantified = quantifier(written.front());
    const smt::Quantifier parts = formulas_.quantifier(quantified);
    const Expr body = parts.body;
    const std::size_t own = parts.variables.size();
    Exprs variables = free_in(quantified);
    variables.insert(variables.end(), parts.variables.begin(), parts.variables.end());

    Exprs given = terms(written.subspan(1), 0);
    const Exprs outer = given;
    for (std::size_t at = 0; !is_instance && at < own; ++at) {
      given.push_back(witness(quantified, at, outer));
    }
    require(given.size() == variables.size(), "gives a quantifier a wrong number of terms");
    Values values;
    for (std::size_t at = 0; at < given.size(); ++at) {
      require(formulas_.sort_of(given[at]) == formulas_.sort_of(variables[at]), "is ill-sorted");
      values.emplace(variables[at], given[at]);
    }
    const Expr whole = instantiate(quantified, values);
    const Expr part = instantiate(body, values);
    const bool is_universal = formulas_.op(quantified) == Op::Forall;
    return is_universal == is_instance ? formulas_.implies(whole, part)
                                       : formulas_.implies(part, whole);
  }

  // Applies a function that the query does not have, and that is the same for the same key.
  Expr apply_new(std::tuple<Meaning, std::size_t, std::size_t> key, const Exprs& parameters,
                 SortId result, const Exprs& arguments) {
    if (!added_.contains(key)) {
      smt::Function function{.result = result};
      for (const Expr each : parameters) function.parameters.push_back(formulas_.sort_of(each));
      added_.emplace(key, formulas_.add_function(std::move(function)));
    }
    return formulas_.apply(added_.at(key), arguments);
  }

  Expr holds(Expr quantified, const Exprs& outer) {
    const std::size_t id = index(quantified);
    return apply_new({Meaning::Holds, id, 0}, free_in(quantified), smt::kBool, outer);
  }

  Expr witness(Expr quantified, std::size_t variable, const Exprs& outer) {
    const std::size_t id = index(quantified);
    const SortId sort = formulas_.sort_of(formulas_.quantifier(quantified).variables[variable]);
    return apply_new({Meaning::Witness, id, variable}, free_in(quantified), sort, outer);
  }

  Expr difference(Expr left, Expr right) {
    const SortId array = formulas_.sort_of(left);
    const Expr key = apply_new({Meaning::Difference, index(array), 0}, {left, left},
                               formulas_.sort(array).arguments.at(0), {left, right});
    const Expr here = formulas_.select(left, key);
    const Expr agree = formulas_.equal(here, formulas_.select(right, key));
    differences_.insert(formulas_.implies(agree, formulas_.equal(left, right)));
    return key;
  }

  Exprs terms(Parts written, std::size_t depth) {
    Exprs made;
    for (const json::value& each : written) made.push_back(term(each, depth + 1));
    return made;
  }

  // Each is built by the kernel, which checks its sorts, and from ground parts.
  Expr term(const json::value& written, std::size_t depth) {
    count_step();
    require(depth <= kMostDepth, "has a term that is too deep");
    if (written.is_bool()) return formulas_.truth(written.get_bool());
    if (written.is_string()) return formulas_.number(numeral(written));
    if (!written.is_array()) {
      const auto node = number_below<Expr>(written, nodes_);
      require(formulas_.op(node) != Op::Trigger, "has a trigger for a term");
      return instantiate(node, {});
    }
    const Parts parts = list(written, 2);
    const std::string_view head = parts[0].as_string();
    const auto from = [&](std::size_t first) {
      return terms(list(written, first).subspan(first), depth);
    };
    const auto number = [&](std::size_t at, std::size_t bound = UINT32_MAX) {
      return number_below(list(written, at + 1)[at], bound);
    };
    if (head == "apply") return formulas_.apply(smt::FunctionId{number(1, functions_)}, from(2));
    if (head == "holds") return holds(quantifier(parts[1]), from(2));
    if (head == "witness") {
      const Expr quantified = quantifier(parts[1]);
      return witness(quantified, number(2, formulas_.node(quantified).first), from(3));
    }
    if (head == "any" || head == "construct") {
      const SortId sort{number(1, formulas_.sorts().size())};
      if (head == "construct") return formulas_.construct(sort, number(2), from(3));
      return apply_new({Meaning::Any, index(sort), number(2)}, {}, sort, from(3));
    }
    if (head == "is" && parts.size() == 3) return formulas_.test(number(1), from(2)[0]);
    if (head == "field" && parts.size() == 4) {
      return formulas_.project(number(1), number(2), from(3)[0]);
    }
    return operation(head, from(1));
  }

  Expr operation(std::string_view head, const Exprs& operands) {
    if (head == "and") return formulas_.conjunction(operands);
    if (head == "or") return formulas_.disjunction(operands);
    if (head == "not" && operands.size() == 1) return formulas_.negation(operands[0]);
    if (operands.size() == 3) {
      if (head == "ite") return formulas_.ite(operands[0], operands[1], operands[2]);
      if (head == "store") return formulas_.store(operands[0], operands[1], operands[2]);
    }
    require(operands.size() == 2, "is malformed");
    const Expr left = operands[0];
    const Expr right = operands[1];
    if (head == "=") return formulas_.equal(left, right);
    if (head == "<") return formulas_.less(left, right);
    if (head == "<=") return formulas_.less_equal(left, right);
    if (head == "select") return formulas_.select(left, right);
    if (head == "difference") return difference(left, right);
    if (head == "div" || head == "mod") {
      require(formulas_.op(right) == Op::Number, "divides by what is no numeral");
      const Integer divisor = formulas_.number_of(right);
      return head == "div" ? formulas_.div(left, divisor) : formulas_.mod(left, divisor);
    }
    require(head == "+" || head == "*", "has an unknown operation");
    const Expr result = head == "+" ? formulas_.add(left, right) : formulas_.multiply(left, right);
    const bool is_number = formulas_.op(result) == Op::Number;
    require(!is_number || formulas_.number_of(result).bit_width() <= 4 * kMostDigits,
            "is too large");
    return result;
  }

  // A solver multiplies a product out before its budget starts to count.
  void refuse_large_products() const {
    std::vector<std::size_t> lengths(formulas_.size());
    for (std::size_t id = 0; id < lengths.size(); ++id) {
      const auto expr = static_cast<Expr>(id);
      const bool is_product = smt::is_nonlinear_product(formulas_, expr);
      std::size_t length = is_product ? 1 : 0;
      for (const Expr part : formulas_.operands(expr)) {
        length = is_product ? length * lengths[index(part)] : length + lengths[index(part)];
      }
      lengths[id] = formulas_.op(expr) == Op::Apply ? 2 : std::min(length, kMostExpansion);
      require(!is_product || id < nodes_ || length < kMostExpansion, "has too large a product");
    }
  }

  smt::Query query_;
  smt::Formulas& formulas_;
  // How many the query came with. A proof can name no others by number.
  std::size_t nodes_;
  std::size_t functions_;
  std::vector<Exprs> free_;
  std::map<std::tuple<Meaning, std::size_t, std::size_t>, smt::FunctionId> added_;
  std::set<Expr> differences_;
  std::size_t steps_ = 0;
};

}  // namespace

smt::Query ground_problem(smt::Query query, const json::value& proof) {
  try {
    smt::Query problem = Grounding(std::move(query)).run(proof.as_object());
    const json::value* products = proof.as_object().if_contains("products");
    if (products == nullptr) return problem;
    return Grounding(std::move(problem)).with_products(*products);
  } catch (const UsageError&) {
    throw;
  } catch (const Fault&) {
    throw UsageError("its proof is ill-sorted");
  } catch (const std::exception&) {
    throw UsageError("its proof is malformed");
  }
}

}  // namespace b17::recheck
