#include "proof_mutator.hpp"

#include <boost/json/parse.hpp>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace b17::fuzz {
namespace {

using smt::Expr;
using smt::Op;
using smt::SortId;

class LemmaMaker {
 public:
  LemmaMaker(const smt::Formulas& formulas, SplitMix64& random)
      : formulas_(formulas), random_(random), free_(smt::free_variables(formulas)) {
    for (std::size_t id = 0; id < formulas.size(); ++id) {
      const auto expr = static_cast<Expr>(id);
      const Op op = formulas.op(expr);
      if (op == Op::Forall || op == Op::Exists) quantifiers_.push_back(expr);
      if (op != Op::Trigger && free_[id].empty()) closed_.push_back(expr);
    }
  }

  json::array lemma(bool is_instance) {
    const Expr quantifier = one_of(quantifiers_);
    json::array written{index(quantifier)};
    add_terms(free_[index(quantifier)], 2, written);
    if (is_instance) add_terms(formulas_.quantifier(quantifier).variables, 2, written);
    return written;
  }

 private:
  Expr one_of(const smt::Exprs& all) { return all[random_.below(all.size())]; }

  void add_terms(std::span<const Expr> like, int depth, json::array& written) {
    for (const Expr each : like) written.push_back(term(formulas_.sort_of(each), depth));
  }

  json::value term(SortId sort, int depth) {
    const auto part = [&](SortId of) { return term(of, depth - 1); };
    for (int tries = 0; tries < 20; ++tries) {
      const Expr known = one_of(closed_);
      const smt::Sort& its = formulas_.sort(formulas_.sort_of(known));
      const Expr quantifier = one_of(quantifiers_);
      const auto variables = formulas_.quantifier(quantifier).variables;
      const std::size_t variable = random_.below(variables.size());
      const std::size_t function = random_.below(formulas_.functions().size() + 1);
      const std::uint64_t kind = random_.below(depth > 0 ? 7 : 2);
      if (kind == 0 && formulas_.sort_of(known) == sort) return index(known);
      if (kind == 1 && sort == smt::kInt) return json::string(std::to_string(random_.below(5)));
      if (kind == 2 && formulas_.sort_of(variables[variable]) == sort) {
        json::array witness{"witness", index(quantifier), variable};
        add_terms(free_[index(quantifier)], depth - 1, witness);
        return witness;
      }
      if (kind == 3 && function < formulas_.functions().size() &&
          formulas_.functions()[function].result == sort) {
        json::array call{"apply", function};
        for (const SortId of : formulas_.functions()[function].parameters) call.push_back(part(of));
        return call;
      }
      if (kind == 4 && its.kind == smt::SortKind::Array && its.arguments[0] == sort) {
        return json::array{"difference", index(known), part(formulas_.sort_of(known))};
      }
      if (kind == 5 && sort == smt::kInt) return json::array{"+", part(sort), part(sort)};
      if (kind == 6 && random_.below(4) == 0) {
        return json::array{"ite", part(smt::kBool), part(sort), part(sort)};
      }
    }
    return json::array{"any", index(sort), random_.below(2)};
  }

  const smt::Formulas& formulas_;
  SplitMix64& random_;
  std::vector<smt::Exprs> free_;
  smt::Exprs quantifiers_;
  smt::Exprs closed_;
};

// "_" stands for what was there.
constexpr std::string_view kDamages = R"([
  null, true, -1, 1.5, 4294967296, 18446744073709551615, [], {}, "", "-99999999999999999999",
  "1x", ["_"], ["not","_"], ["*","_","_"], ["div","_","0"], ["mod","_","2"], ["=","_","_"],
  ["<","_","0"], ["and","_",true], ["select","_","0"], ["store","_","0",true], ["is",1,"_"],
  ["field",1,0,"_"], ["construct",2,1,"_"], ["holds","_"], ["difference","_","_"],
  {"facts":[0,1,"_"]}, {"strategy":"deep","instances":["_"]}, {"strategy":"bit-vectors"}])";

void collect(json::value& value, std::vector<json::value*>& parts) {
  parts.push_back(&value);
  if (json::array* array = value.if_array()) {
    for (json::value& part : *array) collect(part, parts);
  } else if (json::object* object = value.if_object()) {
    for (auto& member : *object) collect(member.value(), parts);
  }
}

}  // namespace

void add_lemmas(const smt::Query& goal, json::object& proof, SplitMix64& random) {
  LemmaMaker maker(goal.formulas, random);
  for (std::uint64_t left = random.below(3) + 1; left > 0; --left) {
    const bool is_instance = random.below(3) != 0;
    json::value& lemmas = proof[is_instance ? "instances" : "witnesses"];
    if (!lemmas.is_array()) lemmas.emplace_array();
    lemmas.get_array().push_back(maker.lemma(is_instance));
  }
}

void damage(json::value& value, SplitMix64& random) {
  std::vector<json::value*> parts;
  collect(value, parts);
  json::value& part = *parts[random.below(parts.size())];
  const std::uint64_t kind = random.below(4);
  if (kind == 0 && part.is_array() && !part.get_array().empty()) {
    part.get_array().erase(part.get_array().begin() + random.below(part.get_array().size()));
  } else if (kind == 1) {
    part = random.below(60);  // some node, which is often open or of another sort
  } else {
    const json::value old = part;
    static const json::array damages = json::parse(kDamages).as_array();
    part = damages[random.below(damages.size())];
    parts.clear();
    collect(part, parts);
    for (json::value* hole : parts) {
      if (*hole == "_") *hole = old;
    }
  }
}

}  // namespace b17::fuzz
