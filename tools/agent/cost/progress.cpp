#include "cost/progress.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/kit/loop_view.hpp"
#include "b17/views.hpp"

namespace b17::agent::cost {
namespace {

constexpr int kMostExpansions = 4;

template <typename Element>
void add_new(std::vector<Element>& all, Element element) {
  if (std::ranges::count(all, element) == 0) all.push_back(std::move(element));
}

// With each variable that is declared within `scope` replaced by its first value.
Node expanded(const Module& module, Term term, Term scope, int depth = 0) {
  return ghost_copy(module, term, [&](Term each) -> Node {
    if (each.kind() != Kind::Variable || depth == kMostExpansions) return {};
    const Variable& variable = module.variable(each);
    const bool is_local = variable.type.is_integer() && is_within(variable.declaration, scope);
    const Term value = is_local ? invariants::declared_value(variable) : Term();
    return value ? expanded(module, value, scope, depth + 1) : Node();
  });
}

bool has_division(const Node& value) {
  return holds(value, [](const Node& each) {
    return is_one_of(each.kind(), Kind::Divide, Kind::ShiftRight);
  });
}

bool keeps_length(const Module& module, Term lend) {
  const Item& callee = *module.meaning(lend.parent()).item;
  const Node name = name_of(parameter_for(module, lend));
  const Node before = build::length(build::unary(Kind::Old, name));
  std::vector<Term> promised = callee.postconditions;
  std::ranges::copy(callee.promises, std::back_inserter(promised));
  return std::ranges::any_of(promised, [&](Term clause) {
    return std::ranges::any_of(conjuncts_of(clause), [&](Term claim) {
      return build::copy(claim) == build::binary(Kind::Equal, build::length(name), before);
    });
  });
}

// What must shrink, for one that is an integer, a sequence or data.
Polynomial extent_of(const Module& module, const Node& value) {
  if (value.kind() == Kind::Rank) return size_of(module, operand(value));
  const Type type = type_of(module, value);
  if (!type || type.is_integer()) return polynomial_of(module, value);
  return type.is_sequence() ? length_of(module, value) : size_of(module, value);
}

// A range that halves, as in `n > 1` or `lo < hi`, has this many halvings in it.
Polynomial halvings_of(const Polynomial& gap) {
  const Polynomial moving = gap - gap.constant_term();
  const bool is_one_number = moving.term_count() == 1 && moving == moving.positive_part();
  return bit_length_of(is_one_number && gap.constant_term().positive_part() == 0 ? moving : gap);
}

// The calls of a def in itself, and how their arguments differ from its parameters.
class Descent {
 public:
  Descent(const Module& module, const Item& item) : module_(module), item_(item) {
    Term last_call;
    std::vector<bool> is_changed(item.parameters.size());
    walk(item.body, [&](Term term) {
      if (!is_one_of(term.kind(), Kind::Call, Kind::Apply) || module.meaning(term).item != &item)
        return;
      if (last_call && !excludes(term, last_call)) branches_ = true;
      last_call = term;
      const Terms arguments = view::Call(term).arguments;
      for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Node argument = expanded(module, arguments[at], item.body);
        if (argument == name_of(*item.parameters[at])) continue;
        is_changed[at] = true;
        halves_ = halves_ || has_division(argument);
      }
    });
    for (const Variable* parameter : item.parameters) {
      if (is_changed[parameter->slot]) changed_.push_back(name_of(*parameter));
    }
  }

  bool halves() const { return halves_; }
  // Whether one run of the body may make several of them.
  bool branches() const { return branches_; }

  std::vector<Polynomial> gaps() const {
    std::vector<Polynomial> gaps;
    if (const Term measure = item_.measure) {
      return {extent_of(module_,
                        ghost_copy(module_, measure.kind() == Kind::Tuple ? measure[1] : measure))};
    }
    for (const Node& parameter : changed_) {
      if (type_of(module_, parameter).kind() == TypeKind::Data)
        return {extent_of(module_, parameter)};
    }
    walk(item_.body, [&](Term term) { add_compared(term, gaps); });
    for (const Node& parameter : changed_) {
      const Type type = type_of(module_, parameter);
      if (type.is_integer() || type.is_sequence()) add_new(gaps, extent_of(module_, parameter));
    }
    return gaps;
  }

 private:
  // Whether two terms are in different branches, or the earlier one is returned.
  static bool excludes(Term later, Term earlier) {
    if (is_within(later, earlier)) return false;
    Term branch = earlier;
    for (; !is_within(later, branch.parent()); branch = branch.parent()) {
      if (branch.kind() == Kind::Return) return true;
    }
    return branch.kind() == Kind::Return ||
           (is_one_of(branch.parent().kind(), Kind::If, Kind::IfStmt, Kind::Match,
                      Kind::MatchStmt) &&
            branch.index_in_parent() > 1);
  }

  void add_compared(Term term, std::vector<Polynomial>& gaps) const {
    using enum Kind;
    if (!is_one_of(term.kind(), Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual) ||
        !module_.type_of(term[1]).is_integer()) {
      return;
    }
    const auto side = [&](std::size_t at) {
      return polynomial_of(module_, expanded(module_, term[at], item_.body));
    };
    Polynomial gap = side(2) - side(1);
    gap = gap - gap.constant_term();
    const std::vector<Node> atoms = gap.atoms();
    const auto is_plain = [&](const Node& atom) {
      const Node& name = atom.kind() == Len ? operand(atom) : atom;
      return std::ranges::any_of(item_.parameters,
                                 [&](const auto* each) { return name == name_of(*each); });
    };
    // The one that comes first among those that change is taken to be the low end.
    const auto low = std::ranges::find_first_of(changed_, atoms);
    if (atoms.size() != 2 || low == changed_.end() || !std::ranges::all_of(atoms, is_plain)) return;
    add_new(gaps, gap.split(*low).first == 1 ? gap * -1 : gap);
  }

  const Module& module_;
  const Item& item_;
  std::vector<Node> changed_;
  bool halves_ = false;
  bool branches_ = false;
};

}  // namespace

Amount added_by(const Module& module, Term write, const Node& atom) {
  const Node place = build::copy(view::Write(write).place);
  const Writes writes = describe(write.kind()).writes;
  if (atom == place && write.kind() == Kind::Set) {
    return polynomial_of(module, ghost_copy(module, write.back())) - Polynomial::atom(atom);
  }
  if (atom != build::length(place)) return std::nullopt;
  if (writes == Writes::End || writes == Writes::Last)
    return Polynomial(writes == Writes::End ? 1 : -1);
  return writes == Writes::Lent && keeps_length(module, write) ? Polynomial() : Amount();
}

Progress::Progress(const Module& module, Term loop) : module_(module), loop_(loop) {
  for (const Term write : writes_in(loop)) {
    if (is_ghost(write.kind())) continue;
    writes_.push_back(write);
    paths_.push_back(path_written(module, write));
  }
}

std::vector<Node> Progress::moving_in(const Polynomial& polynomial) const {
  std::vector<Node> atoms = polynomial.atoms();
  std::erase_if(atoms, [this](const Node& atom) { return !changes(atom); });
  return atoms;
}

std::vector<Term> Progress::writes_to(const Node& atom) const {
  std::vector<Term> found;
  for (std::size_t at = 0; at < writes_.size(); ++at) {
    if (reads(atom, paths_[at])) found.push_back(writes_[at]);
  }
  return found;
}

bool Progress::halves(const Node& atom) const {
  return std::ranges::any_of(writes_to(atom), [&](Term write) {
    return write.kind() == Kind::Set && has_division(expanded(module_, write.back(), loop_));
  });
}

bool Progress::doubles(const Node& atom) const {
  return std::ranges::any_of(writes_to(atom), [&](Term write) {
    if (write.kind() != Kind::Set) return false;
    const Polynomial factor =
        polynomial_of(module_, expanded(module_, write.back(), loop_)).split(atom).first;
    return factor != 0 && factor != 1 && factor == factor.positive_part();
  });
}

Progress::Drift Progress::drift_of(const Node& atom) const {
  Drift drift{.most_added = Polynomial()};
  for (const Term write : writes_to(atom)) {
    const Amount added = added_by(module_, write, atom);
    Term around = write.parent();
    while (!is_loop(around.kind())) around = around.parent();
    const bool is_steady = added && moving_in(*added).empty() && added->number();
    if (is_steady && added->positive_part() == 0) {
      drift.falls = drift.falls || *added != 0;
      continue;
    }
    drift.most_added = is_steady && around == loop_ ? drift.most_added + added : Amount();
    const bool is_relative = added && added->split(atom).first == 0;
    if (is_relative && *added == added->positive_part()) {
      drift.rises = true;
    } else if (is_relative && added->positive_part() == 0) {
      drift.falls = true;
    } else {
      // Any other write is taken to bring the loop's end nearer.
      Polynomial weight = halves(atom) ? 1 : doubles(atom) ? -1 : 0;
      for (const Polynomial& gap : gaps()) {
        if (const Polynomial factor = gap.split(atom).first; factor != 0) weight = factor;
      }
      drift.rises = drift.rises || weight.positive_part() == 0;
      drift.falls = drift.falls || weight == weight.positive_part();
    }
  }
  return drift;
}

bool Progress::steps_by(const Node& atom, const Polynomial& step) const {
  const std::vector<Term> writes = writes_to(atom);
  if (writes.size() != 1 || added_by(module_, writes.front(), atom) != step) return false;
  Term statement = writes.front();
  while (!is_statement(statement.kind())) statement = statement.parent();
  return statement.parent() == loop_;
}

void Progress::add_gaps(const Node& condition, bool is_true, std::vector<Polynomial>& gaps) const {
  using enum Kind;
  const Kind kind = condition.kind();
  if (kind == Not) return add_gaps(operand(condition), !is_true, gaps);
  if (is_one_of(kind, And, Or)) {
    add_gaps(operand(condition, 0), is_true, gaps);
    return add_gaps(operand(condition, 1), is_true, gaps);
  }
  const auto add = [&](const Polynomial& gap) {
    const std::vector<Node> moving = moving_in(gap);
    const auto reads_element = [](const Node& atom) {
      return holds(
          atom, [](const Node& part) { return part.kind() == Idx || writes_place(part.kind()); });
    };
    if (!moving.empty() && std::ranges::none_of(moving, reads_element)) add_new(gaps, gap);
  };
  if (kind == Is) return add(size_of(module_, operand(condition, 1)));
  if (!is_one_of(kind, Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual)) return;
  if (const Type type = type_of(module_, operand(condition)); !type || !type.is_integer()) return;
  const Polynomial rise =
      polynomial_of(module_, operand(condition, 1)) - polynomial_of(module_, operand(condition));
  if (is_one_of(kind, Equal, NotEqual)) {
    if ((kind == NotEqual) != is_true) return;
    // `i != n` counts up and `n != 0` down, unless the first write shows otherwise.
    const b17::Integer stride = stride_of(rise);
    const bool counts_up = stride == 0 ? operand(condition, 1).kind() != Kind::Integer : stride > 0;
    return add(counts_up ? rise : rise * -1);
  }
  const bool is_strict = is_one_of(kind, Less, Greater) == is_true;
  add((is_one_of(kind, Less, LessEqual) == is_true ? rise : rise * -1) + (is_strict ? 0 : 1));
}

std::vector<Polynomial> Progress::gaps() const {
  std::vector<Polynomial> gaps;
  const Loop loop(loop_);
  if (!loop.condition) return gaps;
  add_gaps(ghost_copy(module_, loop.condition), true, gaps);
  for (const Term statement : loop.body) {
    const bool leaves = statement.kind() == Kind::IfStmt && !falls_through(statement[2]);
    if (leaves && loop.condition.kind() == Kind::True)
      add_gaps(ghost_copy(module_, statement[1]), false, gaps);
  }
  if (loop.measure && loop.measure.kind() != Kind::Tuple) {
    add_new(gaps, extent_of(module_, ghost_copy(module_, loop.measure)));
  }
  return gaps;
}

// What a gap loses in each pass, as far as constant changes show.
Integer Progress::stride_of(const Polynomial& gap) const {
  const std::vector<Node> moving = moving_in(gap);
  Polynomial change;
  for (const Node& atom : moving) {
    const Amount added = added_by(module_, writes_to(atom).front(), atom);
    if (added && (moving.size() == 1 || steps_by(atom, *added))) {
      change = change + *added * gap.split(atom).first;
    }
  }
  return -change.number().value_or(0);
}

std::vector<Polynomial> Progress::measures_of(const Polynomial& gap) const {
  std::vector<Polynomial> measures;
  const std::vector<Node> moving = moving_in(gap);
  const Polynomial high = gap.positive_part();
  if (std::ranges::any_of(moving, [this](const Node& atom) { return halves(atom); })) {
    measures.push_back(halvings_of(gap));
  } else if (moving.size() == 1 && doubles(moving.front())) {
    const Polynomial low = high - gap;
    measures.push_back(bit_length_of(high - high.constant_term()) - bit_length_of(low) + 1);
  } else if (const Integer stride = stride_of(gap); stride > 1) {
    // It passes the end by less than its stride.
    measures.push_back((gap + (stride - 1)) / stride);
  }
  measures.push_back(gap);
  return measures;
}

std::vector<Measure> Progress::measures() const {
  std::vector<Polynomial> found = gaps();
  const std::size_t stated = found.size();
  // An index that only rises can't pass the end of what it indexes.
  walk(loop_, [&](Term term) {
    if (term.kind() != Kind::Idx || term[2].kind() != Kind::Variable || stated > 0) return;
    const Node index = build::copy(term[2]);
    const Polynomial length = length_of(module_, ghost_copy(module_, term[1]));
    if (changes(index) && moving_in(length).empty())
      add_new(found, length - Polynomial::atom(index));
  });
  const auto always_moves = [this](const Polynomial& gap) {
    const std::vector<Node> moving = moving_in(gap);
    return moving.size() > 1 || std::ranges::any_of(moving, [this](const Node& atom) {
             const std::vector<Term> writes = writes_to(atom);
             return writes.size() > 1 ||
                    !is_one_of(writes.front().parent().kind(), Kind::Block, Kind::IfStmt);
           });
  };
  const auto others = std::ranges::stable_partition(found, always_moves);
  const bool takes_turns = others.size() > 1;
  std::vector<Measure> measures;
  if (takes_turns && others.size() == found.size()) measures.push_back(found);
  for (const Polynomial& gap : found) {
    for (const Polynomial& measure : measures_of(gap)) add_new(measures, {measure});
  }
  if (found.size() > 1) add_new(measures, found);
  return measures;
}

std::vector<Polynomial> recursive_bounds(const Module& module, const Item& item,
                                         const Polynomial& own) {
  const Descent descent(module, item);
  std::vector<Polynomial> bounds;
  const auto add = [&](const Polynomial& bound) { add_new(bounds, bound); };
  const std::vector<Polynomial> gaps = descent.gaps();
  for (const Polynomial& gap : descent.halves() ? gaps : std::vector<Polynomial>()) {
    if (!descent.branches()) {
      add(own * bit_length_of(gap));
      add(own * bit_length_of(gap + 1));
      add(own * bit_length_of(gap) + own);
    } else if (own.number()) {
      add(own * at_least_zero(gap - 1));
    } else {
      // Each level of halves does about the work of the whole, and a constant in each call.
      const Polynomial level = own + own.constant_term() * (gap - 1);
      add(level * bit_length_of(gap - 1));
      add(level * bit_length_of(gap - 1) + own * gap);
    }
  }
  for (const Polynomial& gap : gaps) {
    if (gap.term().kind() == Kind::Size) add(gap);
    add(own * gap);
    if (!is_natural(module, gap)) add(own * at_least_zero(gap));
    add(own * (is_natural(module, gap) ? gap + 1 : at_least_zero(gap) + 1));
  }
  return bounds;
}

}  // namespace b17::agent::cost
