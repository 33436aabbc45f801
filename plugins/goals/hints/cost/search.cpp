// Finds the lemmas for one claim. It follows `steps` back along the path, through each charge and
// invariant, until what is left to show is a polynomial in the program's own quantities: a
// *residual*. After a pass of a loop that is mostly linear, and needs nothing more.
#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "hints/cost/cost_hints.hpp"
#include "hints/cost/factoring.hpp"
#include "theory/terms.hpp"

namespace b17::goals {

class CostHints::Search {
 public:
  Search(CostHints& owner, Formula claim, const Goal& goal)
      : owner_(owner),
        theory_(owner.theory_),
        claim_(claim),
        is_guess_(goal.site.guess.has_value()),
        expansion_(theory_, owner.definitions_, lemmas_) {
    for (FactId id = goal.facts; id != kNoFact;) {
      const Fact& fact = theory_.set().facts[smt::index(id)];
      read(fact);
      id = fact.previous;
    }
  }

  Formula lemmas() && {
    for (const Relation& wanted : owner_.reading(claim_).relations) {
      follow(slack(wanted));
      if (wanted.is_equation) follow(-slack(wanted));
    }
    while (!pending_.empty() && visits_ < kMostVisits && residuals_.size() < kMostResiduals) {
      const Polynomial next = std::move(pending_.back());
      pending_.pop_back();
      eliminate(next);
    }
    use_other_bounds();
    multiply();
    compare_bit_lengths();
    return theory_.all_of(lemmas_.all());
  }

 private:
  // Each branch that a path took can double the work. Past these, less is tried.
  static constexpr std::size_t kMostVisits = 2000;
  static constexpr std::size_t kMostAlike = 3;
  static constexpr std::size_t kMostResiduals = 24;
  static constexpr std::size_t kMostOtherFacts = 8;
  static constexpr std::size_t kMostBitLengths = 10;
  static constexpr std::size_t kMostWidths = 4;
  static constexpr std::int64_t kWord = 64;

  Formula term(smt::Expr atom) const { return claim_.with(atom); }
  Polynomial slack(const Relation& relation) {
    return expansion_.of(relation.high) - expansion_.of(relation.low);
  }

  // Facts are read from the newest to the oldest.
  void read(const Fact& fact) {
    const Reading& reading = owner_.reading(term(fact.formula));
    bit_lengths_.insert(bit_lengths_.end(), reading.bit_lengths.begin(), reading.bit_lengths.end());
    if (!owner_.traits(term(fact.formula)).is_about_cost) {
      other_products_.insert(other_products_.end(), reading.products.begin(),
                             reading.products.end());
    }
    if (fact.source == Fact::Source::Typing) return;
    if (term(fact.formula).op() == smt::Op::Apply) expansion_.reveal(term(fact.formula));
    const bool is_sure = fact.source != Fact::Source::EarlierGoal &&
                         (fact.source != Fact::Source::Invariant || !owner_.doubts_invariants_);
    for (const Relation& relation : reading.relations) {
      const Traits low = owner_.traits(relation.low);
      const Traits high = owner_.traits(relation.high);
      const smt::Expr count = std::max(low.newest_count, high.newest_count);
      if (count != smt::Expr{}) {
        (is_likely(fact) ? about_counts_ : less_likely_)[count].push_back(relation);
        // For the sake of a count that is a factor, as in `steps * stride <= n`.
        if (relation.is_equation && fact.source == Fact::Source::Definition)
          orient(relation, fact.source);
      } else if (!(relation.is_equation && is_sure && orient(relation, fact.source))) {
        if (low.has_product || high.has_product) nonlinear_.push_back(relation);
        if (is_likely(fact)) note_limit(relation, fact.source == Fact::Source::Requires);
      }
    }
  }

  // A written claim mostly follows from written invariants and a guess from guesses, and neither
  // from the goals before it.
  bool is_likely(const Fact& fact) const {
    const GoalSet& set = theory_.set();
    const std::vector<std::uint32_t>& goals = set.bases[fact.basis].goals;
    if (goals.empty()) return true;
    const GoalSite& site = set.goals[goals.front()].site;
    if (fact.source == Fact::Source::EarlierGoal) return site.family == Family::Assert;
    return fact.source != Fact::Source::Invariant || site.guess.has_value() == is_guess_;
  }

  // Has the newer side of an equation read as the older, if that holds wherever the newer exists.
  bool orient(const Relation& equation, Fact::Source source) {
    Formula newer = equation.low;
    Formula older = equation.high;
    const auto age = [&](Formula side) { return owner_.traits(side).newest_constant; };
    if (age(newer) < age(older)) std::swap(newer, older);
    const bool is_definition =
        source == Fact::Source::Definition && owner_.definitions_.constants.contains(newer);
    const bool holds = is_definition || smt::index(age(newer)) > equation.condition;
    const bool is_atom = newer.op() == smt::Op::Apply && !is_product(theory_, newer);
    if (!holds || !is_atom || age(newer) == age(older)) return false;
    expansion_.rewrite(newer, older);
    return true;
  }

  void note_limit(const Relation& relation, bool is_required) {
    const bool is_upper = relation.high.op() == smt::Op::Number;
    if (is_upper == (relation.low.op() == smt::Op::Number)) return;
    const Integer limit = theory_.store().number_of(is_upper ? relation.high : relation.low);
    if (limit < 2 || (!is_required && limits_.size() >= kMostOtherFacts)) return;
    limits_.push_back(relation);
    if (!is_upper || !is_required || widths_.size() >= kMostWidths) return;
    for (const Integer& largest : {limit, limit - 1}) {
      widths_.insert(static_cast<std::int64_t>(largest.bit_width()));
    }
  }

  // Whether an atom stands for something that is worth looking into.
  bool is_open(Formula atom) {
    const Traits traits = owner_.traits(atom);
    return traits.newest_count == atom || (is_one_of(atom.op(), smt::Op::Ite, smt::Op::Div) &&
                                           (traits.has_product || traits.is_about_cost));
  }

  void follow(const Polynomial& polynomial) {
    const Polynomial varying = polynomial.from_degree(1).primitive();
    Polynomial outline = varying.from_degree(2);
    for (const smt::Expr atom : varying.atoms()) {
      if (is_open(term(atom)))
        outline = outline + Polynomial::of(atom) * varying.coefficient({atom});
    }
    if (seen_.insert(varying).second && ++alike_[outline] <= kMostAlike)
      pending_.push_back(varying);
  }

  // What is left of `wanted >= 0` once `known >= 0` has paid for the atom, if it can.
  static std::optional<Polynomial> cancel(const Polynomial& wanted, const Polynomial& known,
                                          smt::Expr atom, bool is_equation) {
    const Integer own = wanted.coefficient({atom});
    const Integer theirs = known.coefficient({atom});
    if (own.sign() * theirs.sign() < (is_equation ? -1 : 1) || theirs.sign() == 0) return {};
    return (wanted * theirs - known * own) * Integer(theirs.sign());
  }

  // A count that is still there is a factor, so a fact about it is taken whole.
  void finish(const Polynomial& residual) {
    residuals_.push_back(residual);
    for (const smt::Expr atom : residual.atoms()) {
      for (const Relation& relation : about_counts_[atom]) {
        const Polynomial known = slack(relation);
        if (known.degree() > 1) residuals_.push_back(residual - known);
      }
    }
    // So is a choice, which is tried as each of its arms. That of a quotient is only its sign.
    for (const smt::Expr atom : residual.from_degree(2).atoms()) {
      const Formulas parts = term(atom).operands();
      if (term(atom).op() != smt::Op::Ite || parts[1].op() == smt::Op::Div) continue;
      const auto [cofactor, rest] = residual.divided_by(atom);
      for (const Formula arm : {parts[1], parts[2]}) {
        chosen_.emplace_back(Polynomial::of(atom) - expansion_.of(arm), cofactor);
        follow(expansion_.of(arm) * cofactor + rest);
      }
      break;
    }
  }

  void eliminate(const Polynomial& wanted) {
    ++visits_;
    smt::Exprs atoms = wanted.atoms();
    std::erase_if(atoms, [&](smt::Expr atom) {
      return wanted.coefficient({atom}).sign() == 0 || !is_open(term(atom));
    });
    if (atoms.empty()) return finish(wanted);
    const Formula atom = term(atoms.back());
    const Polynomial alone = Polynomial::of(atom);
    const Formulas parts = atom.operands();
    bool is_bounded = false;
    const auto use = [&](const Polynomial& known, bool is_equation) {
      const auto rest = cancel(wanted, known, atom, is_equation);
      if (rest) follow(*rest);
      is_bounded |= rest.has_value();
    };
    if (atom.op() == smt::Op::Ite) {
      for (const Formula arm : {parts[1], parts[2]}) use(expansion_.of(arm) - alone, true);
    } else if (atom.op() == smt::Op::Div) {
      use(expansion_.of(parts[0]) - alone * expansion_.of(parts[1]), true);
    }
    for (auto* facts : {&about_counts_, &less_likely_}) {
      if (is_bounded && (facts == &about_counts_ || !theory_.encoding().laws)) break;
      for (const Relation& known : std::views::reverse((*facts)[atom])) {
        use(slack(known), known.is_equation);
      }
    }
    if (is_bounded) return;
    finish(wanted);
    follow(wanted - alone * wanted.coefficient({atom}));
  }

  // A residual may also need a product that bounds one of its atoms, such as the length of an
  // output. Gives whether there is one.
  bool use_other_facts(const Polynomial& wanted) {
    const std::size_t before = residuals_.size();
    for (const Relation& relation : nonlinear_ | std::views::take(kMostOtherFacts)) {
      const Polynomial known = slack(relation);
      for (const smt::Expr atom : wanted.atoms()) {
        const auto rest = cancel(wanted, known, atom, relation.is_equation);
        if (rest && known.divided_by(atom).first.degree() == 0) residuals_.push_back(*rest);
      }
    }
    return residuals_.size() > before;
  }

  smt::Exprs sizes_of_sequences_in(const Polynomial& residual) const {
    smt::Exprs sizes = residual.atoms();
    std::erase_if(sizes, [&](smt::Expr atom) {
      return meaning_of(theory_, term(atom)) != Builtin::ValueSize ||
             !theory_.is_sequence(term(atom).operands().front().sort()) ||
             residual.coefficient({atom}).sign() == 0;
    });
    return sizes;
  }

  // Bounds each size of a sequence by its length and its largest or smallest element.
  void use_extremes(Polynomial wanted) {
    const smt::Exprs sizes = sizes_of_sequences_in(wanted);
    // Where sizes stand on both sides, their own laws are the likelier way.
    const auto gains = [&](smt::Expr atom) { return wanted.coefficient({atom}).sign() > 0; };
    const bool is_mixed = std::ranges::any_of(sizes, gains) && !std::ranges::all_of(sizes, gains);
    if (sizes.empty() || (is_mixed && wanted.degree() == 1 && !theory_.encoding().laws)) return;
    for (const smt::Expr atom : sizes) {
      const Integer weight = wanted.coefficient({atom});
      const Formula value = term(atom).operands().front();
      const Formula bound = weight.sign() < 0 ? theory_.sizes().upper_bound(value)
                                              : theory_.sizes().lower_bound(value);
      lemmas_.add(weight.sign() < 0 ? term(atom) <= bound : bound <= term(atom));
      wanted = wanted + (expansion_.of(bound) - Polynomial::of(atom)) * weight;
    }
    residuals_.push_back(wanted);
  }

  void use_other_bounds() {
    const std::vector<Polynomial> found = residuals_;
    const bool may_do_without = std::ranges::any_of(
        found, [&](const Polynomial& residual) { return sizes_of_sequences_in(residual).empty(); });
    for (const Polynomial& residual : found) {
      const bool has_other = residual.degree() > 1 && use_other_facts(residual);
      if (theory_.encoding().laws || !(has_other || may_do_without)) use_extremes(residual);
    }
  }

  std::vector<Polynomial> limits_of(smt::Expr atom) {
    std::vector<Polynomial> slacks;
    if (meaning_of(theory_, term(atom)) == Builtin::BitLength) {
      std::set<std::int64_t> widths = widths_;
      if (theory_.encoding().laws) widths.insert({kWord - 1, kWord});
      for (const std::int64_t width : widths)
        slacks.push_back(Integer(width) - Polynomial::of(atom));
    }
    for (const Relation& limit : limits_) {
      const Polynomial room = slack(limit);
      if (room.atoms() == smt::Exprs{atom} && room.degree() == 1) slacks.push_back(room);
    }
    return slacks;
  }

  // `a / b` is known by `b * (a / b)`, so a bound that is a quotient is multiplied by its divisor.
  void divide(Formula quotient, Factoring& factoring) {
    const Formulas sides = quotient.operands();
    lemmas_.add(theory_.quotient_between(sides[0], sides[1]));
    expansion_.of(theory_.linear_product(sides[1], quotient));
    const Polynomial divisor = expansion_.of(sides[1]);
    for (const Polynomial& residual : residuals_) {
      if (residual.degree() > 1 || residual.coefficient({quotient}).sign() <= 0) continue;
      for (const std::int64_t gap : {0, 1, 2})
        factoring.multiply(divisor, -residual - Integer(gap));
    }
  }

  void multiply() {
    Factoring factoring(theory_, lemmas_, [this](smt::Expr atom) { return limits_of(atom); });
    const auto written = expansion_.products();
    for (const Formula atom : Formulas(expansion_.atoms())) {
      if (meaning_of(theory_, atom) == Builtin::Quotient) divide(atom, factoring);
    }
    for (const auto& [gap, cofactor] : chosen_) factoring.multiply(gap, cofactor);
    std::ranges::stable_sort(residuals_, {}, [](const Polynomial& residual) {
      return std::pair(residual.degree(), residual.from_degree(2).terms().size());
    });
    factoring.bound_below(residuals_);
    for (const auto& [left, right] : written) {
      if (left.terms().size() + right.terms().size() > 2) factoring.multiply(left, right);
    }
    // The program's own products are tied in, such as the end of a range or the claim of a lemma.
    if (written.empty()) return;
    for (const Formula product : other_products_ | std::views::take(kMostOtherFacts)) {
      expansion_.of(product);
    }
  }

  // Halving, and the longest step that a division or a shift by a literal takes.
  std::set<std::int64_t> shifts_met() const {
    std::int64_t longest = 1;
    for (const Formula atom : expansion_.atoms()) {
      const Formula step = atom.op() == smt::Op::Ite ? atom.operands()[1] : atom;
      const bool is_shift =
          meaning_of(theory_, step) == Builtin::BitOperation &&
          theory_.bits().function(step.function()).operation >= BitOperation::ShiftLeft;
      if (step.op() != smt::Op::Div && !is_shift) continue;
      const Formula last = step.operands().back();
      if (last.op() != smt::Op::Number) continue;
      const Integer by = theory_.store().number_of(last);
      const Integer bits = is_shift ? by : Integer(static_cast<std::int64_t>(by.bit_width()) - 1);
      if (bits <= kWord) longest = std::max(longest, bits.to_i64());
    }
    return {0, 1, longest};
  }

  // Those that the search met come first, and then the newest.
  void compare_bit_lengths() {
    Formulas candidates = owner_.reading(claim_).bit_lengths;
    for (const Formula atom : Formulas(expansion_.atoms())) {
      const Formulas& inside = owner_.reading(atom).bit_lengths;
      candidates.insert(candidates.end(), inside.begin(), inside.end());
    }
    if (candidates.empty() && bit_lengths_.empty()) return;
    const std::size_t met = candidates.size();
    candidates.insert(candidates.end(), bit_lengths_.begin(), bit_lengths_.end());
    Formulas arguments;
    const auto add = [&](Formula argument) {
      if (std::ranges::none_of(arguments, [&](Formula other) { return other.is(argument); })) {
        arguments.push_back(argument);
      }
    };
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (arguments.size() >= (i < met ? kMostBitLengths : kMostBitLengths / 2)) continue;
      const Formula argument = candidates[i].operands().front();
      add(argument);
      if (!is_product(theory_, argument)) continue;
      const Formulas factors = argument.operands();
      expansion_.of(theory_.linear_product(factors[0], factors[1]));
      lemmas_.add(theory_.bits_of_product(argument, factors[0], factors[1]));
      std::ranges::for_each(factors, add);
    }
    const std::set<std::int64_t> shifts = shifts_met();
    for (const Formula low : arguments) {
      for (const std::int64_t width : widths_) lemmas_.add(theory_.fits_width(low, width));
      for (const Formula high : arguments) {
        if (low.is(high)) continue;
        for (const std::int64_t shift : shifts) lemmas_.add(theory_.shifted_bits(low, high, shift));
      }
    }
  }

  CostHints& owner_;
  Theory& theory_;
  Formula claim_;
  bool is_guess_;
  Lemmas lemmas_;
  Expansion expansion_;

  // What the path says, the newest first.
  std::map<smt::Expr, std::vector<Relation>> about_counts_;  // by the newest count in each
  std::map<smt::Expr, std::vector<Relation>> less_likely_;   // likewise
  std::vector<Relation> nonlinear_;
  std::vector<Relation> limits_;   // comparisons with a literal
  std::set<std::int64_t> widths_;  // of the upper limits in the `requires`
  Formulas bit_lengths_;
  Formulas other_products_;

  std::vector<Polynomial> pending_;
  std::set<Polynomial> seen_;
  std::map<Polynomial, std::size_t> alike_;  // how many have differed in their linear terms alone
  std::vector<Polynomial> residuals_;
  std::vector<std::pair<Polynomial, Polynomial>>
      chosen_;  // a choice less one arm, and its cofactor
  std::size_t visits_ = 0;
};

Formula CostHints::lemmas_for(Formula claim, const Goal& goal) {
  return Search(*this, claim, goal).lemmas();
}

}  // namespace b17::goals
