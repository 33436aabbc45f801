#include "cost/estimates.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "b17/views.hpp"

namespace b17::agent::cost {
namespace {

constexpr int kMostUnfoldings = 3;
constexpr int kMostBitsOfACount = 16;
constexpr std::array kSides = {Side::Low, Side::High};

Node any_element(const Node& sequence) {
  return build::binary(Kind::Idx, sequence, Node::atom(Kind::Wildcard, "_"));
}

Node for_every_index(const Node& atom) {
  return rewritten(atom, [](const Node& each) {
    return each.kind() == Kind::Idx ? any_element(for_every_index(operand(each))) : Node();
  });
}

// The forms that mean the same in a contract, whatever integer types their operands then have.
bool can_be_stated(Kind kind) {
  using enum Kind;
  return !is_expression(kind) || view::is_projection(kind) ||
         is_one_of(kind, Integer, True, False, Add, Subtract, Multiply, Divide, Remainder, Neg, Len,
                   Size, BitLength, If, Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual,
                   And, Or, Not, Is, Apply, Slice);
}

}  // namespace

Estimates::Estimates(const Module& module, const Item& item) : module_(&module) {
  for (const Variable* parameter : item.parameters) {
    const Node name = name_of(*parameter);
    origins_[name.spelling()] =
        parameter->holding == Holding::Lent ? build::unary(Kind::Old, name) : name;
    if (parameter->holding == Holding::Lent && parameter->type.kind() == TypeKind::Slice) {
      const Polynomial length = length_of(module, build::unary(Kind::Old, name));
      known_[build::length(name)] = {length, length};
    }
  }
  for (const Term clause : item.preconditions) assume(ghost_copy(module, clause));
}

Amount Estimates::extreme(const Polynomial& quantity, Side side) const {
  return quantity.extreme(side, [this](const Node& atom, Side end) { return of_atom(atom, end); });
}

Range Estimates::range(const Polynomial& quantity) const {
  return {extreme(quantity, Side::Low), extreme(quantity, Side::High)};
}

std::vector<Node> Estimates::known_atoms() const {
  std::vector<Node> atoms;
  atoms.reserve(known_.size());
  for (const auto& [atom, range] : known_) atoms.push_back(atom);
  return atoms;
}

Amount Estimates::of_atom(const Node& atom, Side side) const {
  if (Amount known = learnt(atom, side)) return known;
  const Node root = clamped_in(*module_, atom) ? Node() : rooted(atom);
  if (root) return polynomial_of(*module_, root);
  if (Amount derived = by_form(atom, side)) return derived;
  return by_default(atom, side);
}

Amount Estimates::learnt(const Node& atom, Side side) const {
  for (const Node& key : {atom, for_every_index(atom)}) {
    const auto found = known_.find(key);
    if (found != known_.end() && found->second.at(side)) return found->second.at(side);
  }
  return std::nullopt;
}

Amount Estimates::by_form(const Node& atom, Side side) const {
  const Kind kind = atom.kind();
  const auto part = [&](std::size_t at) { return polynomial_of(*module_, operand(atom, at)); };
  if (kind == Kind::BitLength) {
    const Amount number = extreme(part(0), side);
    return number ? bit_length_of(*number) : Amount();
  }
  if (kind == Kind::If) return of_choice(atom, side);
  if (kind == Kind::Divide) {
    const Integer divisor = std::max(part(1).number().value_or(1), Integer(1));
    if (side == Side::Low && !part(1).number()) return std::nullopt;
    return (extreme(part(0), side) + Polynomial(side == Side::Low ? 1 - divisor : 0)) *
           Amount(Polynomial(1) / divisor);
  }
  if (side == Side::High && kind == Kind::Remainder) return extreme(part(1) - 1, side);
  if (side == Side::High && kind == Kind::BitAnd) return extreme(part(1), side);
  const Node body = unfolded(*module_, atom);
  if (Amount derived = body ? extreme(polynomial_of(*module_, body), side) : Amount())
    return derived;
  return kind == Kind::Apply && atom.origin() ? by_contract(atom, side) : Amount();
}

// From a clause such as `valid(d) ==> result <= 8 * len(d)`.
Amount Estimates::by_contract(const Node& application, Side side) const {
  const Item& function = *module_->meaning(application.origin()).item;
  if (function.kind != Kind::GhostFn || function.recursive) return std::nullopt;
  const build::Nodes arguments(application.children().begin() + 1, application.children().end());
  const Node result = build::variable("result''");
  Estimates promised = *this;
  for (const Term clause : function.postconditions) {
    const Term claim = clause.kind() == Kind::Implies ? clause[2] : clause;
    promised.assume(instantiated(*module_, function, claim, {arguments, arguments, {result}}));
  }
  return promised.learnt(result, side);
}

Amount Estimates::of_choice(const Node& choice, Side side) const {
  if (const std::optional<Polynomial> number = clamped_in(*module_, choice)) {
    const Amount inner = extreme(*number, side);
    if (!inner) return std::nullopt;
    // A simpler bound is worth a few steps.
    const Polynomial simpler = *inner + (inner->constant_term() * -1).positive_part();
    const auto is_never_negative = [&](const Node& atom) {
      return naturals_.contains(atom) || is_natural(*module_, Polynomial::atom(atom));
    };
    const bool is_plain = simpler == simpler.positive_part() &&
                          std::ranges::all_of(simpler.atoms(), is_never_negative);
    return is_plain && side == Side::High && simpler != 0 ? simpler : at_least_zero(*inner);
  }
  const Node& test = operand(choice);
  const Amount then = extreme(polynomial_of(*module_, operand(choice, 1)), side);
  const Amount otherwise = extreme(polynomial_of(*module_, operand(choice, 2)), side);
  const bool is_rising = is_one_of(test.kind(), Kind::Less, Kind::LessEqual);
  if (is_rising || is_one_of(test.kind(), Kind::Greater, Kind::GreaterEqual)) {
    // Either operand bounds a minimum from above, and a maximum from below.
    const std::size_t taken = is_rising == (side == Side::High) ? 0 : 1;
    if (operand(test, taken) == operand(choice, 1) &&
        operand(test, 1 - taken) == operand(choice, 2)) {
      return !otherwise || (then && then->term_count() < otherwise->term_count()) ? then
                                                                                  : otherwise;
    }
  }
  return envelope(side, then, otherwise);
}

Amount Estimates::by_default(const Node& atom, Side side) const {
  if (side == Side::Low) return Polynomial();
  if (is_one_of(atom.kind(), Kind::Len, Kind::Size)) {
    const Node& part = operand(atom);
    const bool is_inside = view::is_projection(part.kind()) || part.kind() == Kind::Slice;
    if (!is_inside) return std::nullopt;
    return extreme(size_of(*module_, operand(part)), side);
  }
  const Type type = type_of(*module_, atom);
  const bool is_small = type && type.is_sized_integer() && type.format().bits <= kMostBitsOfACount;
  return is_small ? Polynomial(type.format().max()) : Amount();
}

Node Estimates::rooted(const Node& expression) const {
  if (expression.kind() == Kind::Old) return expression;
  if (const auto found = known_.find(expression); found != known_.end()) {
    const auto& [low, high] = found->second;
    if (low && low == high && low->denominator() == 1) return low->term();
  }
  if (expression.kind() == Kind::Cast) return rooted(operand(expression));
  const Node& place = expression.kind() == Kind::Len ? operand(expression) : expression;
  if (path_of(place).empty()) return rooted_parts(expression);
  // Its indexes are looked at apart, since one may have been written and still be known.
  if (reads_any(for_every_index(expression), written_)) return {};
  bool is_whole = true;
  const std::string root = path_of(place).front();
  const auto origin = origins_.find(root);
  if (origin == origins_.end()) return {};
  const std::function<Node(const Node&)> descend = [&](const Node& step) {
    if (step.is_atom()) return origin->second;
    build::Nodes parts = step.children();
    for (std::size_t at = 1; at < parts.size(); ++at) {
      parts[at] = at == 1 ? descend(parts[at]) : rooted(parts[at]);
      is_whole = is_whole && parts[at];
    }
    return is_whole ? Node::list(step.kind(), std::move(parts), step.origin()) : Node();
  };
  return descend(expression);
}

Node Estimates::rooted_parts(const Node& expression) const {
  if (!can_be_stated(expression.kind())) return {};
  if (expression.is_atom()) return expression;
  build::Nodes parts;
  for (const Node& part : expression.children()) {
    if (!parts.emplace_back(rooted(part))) return {};
  }
  return Node::list(expression.kind(), std::move(parts), expression.origin());
}

void Estimates::add_root(const Node& variable) {
  forget({variable.spelling()});
  std::erase_if(written_, [&](const Path& path) { return path.front() == variable.spelling(); });
  origins_[variable.spelling()] = variable;
}

void Estimates::drop_root(const Node& variable, const Range& range) {
  forget({variable.spelling()});
  known_[variable] = range;
}

void Estimates::bind(const Node& place, const Node& value) {
  std::map<Node, Range> facts;
  const Type type = type_of(*module_, place);
  const bool is_integer = type && type.is_integer();
  if (is_integer) {
    facts[place] = range(polynomial_of(*module_, value));
  } else {
    for (const auto& [atom, known] : known_) {
      const Node moved = substituted(atom, value, place);
      if (moved != atom) facts[moved] = known;
    }
  }
  const Node origin = is_integer || path_of(value).empty() ? Node() : rooted(value);
  if (type && type.is_sequence()) {
    facts[build::length(place)] = range(length_of(*module_, value));
    const Kind kind = value.kind();
    if (type.element().is_sequence() &&
        is_one_of(kind, Kind::Repeat, Kind::SeqBuild, Kind::SeqOver)) {
      const Node& row = kind == Kind::Repeat ? operand(value) : operand(operand(value, 1), 1);
      facts[build::length(any_element(place))] = range(length_of(*module_, row));
    }
  }
  const Path path = path_of(place);
  forget(path);
  for (auto& [atom, known] : facts) known_[atom] = std::move(known);
  if (!place.is_atom() || !origin) return;
  std::erase_if(written_, [&](const Path& other) { return other.front() == path.front(); });
  origins_[path.front()] = origin;
}

void Estimates::forget(const Path& written) {
  std::erase_if(known_, [&](const auto& entry) { return reads(entry.first, written); });
  if (std::ranges::count(written_, written) == 0) written_.push_back(written);
}

void Estimates::assume(const Node& claim, int depth, bool is_for_all) {
  const Kind kind = claim.kind();
  if (kind == Kind::And) {
    assume(operand(claim, 0), depth, is_for_all);
    assume(operand(claim, 1), depth, is_for_all);
  } else if (kind == Kind::Forall || (kind == Kind::Implies && is_for_all)) {
    assume(operand(claim, 1), depth, true);
  } else if (const Node body = depth < kMostUnfoldings ? unfolded(*module_, claim) : Node()) {
    assume(body, depth + 1, is_for_all);
  } else if (is_one_of(kind, Kind::Less, Kind::LessEqual, Kind::Greater, Kind::GreaterEqual,
                       Kind::Equal)) {
    const Type type = type_of(*module_, operand(claim, 1));
    if (type && !type.is_integer() && !type.is_sequence()) return;
    const auto side = [&](std::size_t at) {
      const Node& value = operand(claim, at);
      return type && type.is_sequence() ? length_of(*module_, value)
                                        : polynomial_of(*module_, value);
    };
    if (type && type.is_sequence() && kind != Kind::Equal) return;
    const Polynomial rise = side(1) - side(0);
    const int margin = is_one_of(kind, Kind::Less, Kind::Greater) ? 1 : 0;
    if (!is_one_of(kind, Kind::Greater, Kind::GreaterEqual))
      assume_natural(rise - margin, is_for_all);
    if (!is_one_of(kind, Kind::Less, Kind::LessEqual))
      assume_natural(rise * -1 - margin, is_for_all);
  }
}

void Estimates::assume_natural(const Polynomial& gap, bool is_for_all) {
  for (const Node& atom : gap.atoms()) {
    const Polynomial least = Polynomial::atom(atom) - gap;
    if (least == least.constant_term().positive_part() && rooted(atom) == atom)
      naturals_.insert(atom);
    const Node key = is_for_all ? for_every_index(atom) : atom;
    if (key == atom && (is_for_all || rooted(atom))) continue;
    const auto [factor, rest] = gap.split(atom);
    const std::optional<Integer> times = factor.number();
    const Side side = times && times->sign() > 0 ? Side::Low : Side::High;
    const Amount most = times && !learnt(key, side) ? extreme(rest, Side::High) : Amount();
    if (!most) continue;
    known_[key].at(side) = side == Side::Low ? *most * -1 / *times : *most / -*times;
  }
}

void Estimates::join(const Estimates& other) {
  std::map<Node, Range> joined = known_;
  joined.insert(other.known_.begin(), other.known_.end());
  for (auto& [atom, range] : joined) {
    for (const Side side : kSides) {
      range.at(side) = envelope(side, of_atom(atom, side), other.of_atom(atom, side));
    }
  }
  for (const Path& path : other.written_) forget(path);
  std::erase_if(origins_, [&](const auto& entry) {
    const auto found = other.origins_.find(entry.first);
    return found == other.origins_.end() || found->second != entry.second;
  });
  std::erase_if(naturals_, [&](const Node& atom) { return !other.naturals_.contains(atom); });
  known_ = std::move(joined);
}

}  // namespace b17::agent::cost
