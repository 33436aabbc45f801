// Guesses at what falls among functions that call each other. Each member has one guess, which the
// others' proofs read, so all that is chosen here goes by the group as it is declared.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "b17/kit/measures.hpp"
#include "b17/views.hpp"
#include "guesses/guessers.hpp"

namespace b17::lower {
namespace {

// Each member looks at all the others, so a huge group goes by its parameters alone.
constexpr std::size_t kMostMembers = 32;

// Where the input and the position in it are: two parameters, or two fields of one.
struct Cursor {
  std::uint32_t sequence = 0;
  std::uint32_t position = 0;
};

// A parameter that the item compares with the length of another.
std::optional<Cursor> cursor_in_parameters(const Module& module, const Item& item) {
  const auto parameter = [&](Term term) -> const Variable* {
    const Variable* variable = term.kind() == Kind::Variable ? &module.variable(term) : nullptr;
    return variable != nullptr && variable->role == Variable::Role::Parameter ? variable : nullptr;
  };
  std::optional<Cursor> found;
  const auto look_at_length = [&](Term term) {
    if (found || term.kind() != Kind::Len || !is_comparison(term.parent().kind())) return;
    const auto [left, right] = view::Binary(term.parent());
    const Variable* sequence = parameter(view::Unary(term).operand);
    const Variable* position = parameter(left == term ? right : left);
    if (sequence != nullptr && position != nullptr) found = {sequence->slot, position->slot};
  };
  for (const Term clause : item.preconditions) walk(clause, look_at_length);
  if (item.body) walk(item.body, look_at_length);
  return found;
}

// The first sequence and the first integer of a record that is lent to be written.
std::optional<Cursor> cursor_in_fields(const Module& module, const Variable& parameter) {
  const Type type = parameter.type;
  const bool is_record = type.kind() == TypeKind::Data && type.data().constructors.size() == 1;
  if (!is_record || parameter.holding != Holding::Lent) return std::nullopt;
  std::optional<std::uint32_t> sequence;
  std::optional<std::uint32_t> position;
  for (std::uint32_t at = 0; at < type.data().constructors.front().fields.size(); ++at) {
    const Type field = module.types().field_type(type, 0, at);
    if (!sequence && field.is_sequence() && field.element() != type) sequence = at;
    if (!position && field.is_integer()) position = at;
  }
  return sequence && position ? std::optional(Cursor{*sequence, *position}) : std::nullopt;
}

bool takes_data(const Item* item) {
  return std::ranges::any_of(item->parameters, [](const Variable* parameter) {
    return parameter->type.kind() == TypeKind::Data;
  });
}

// Whether all members have a position, which some call raises and none lowers.
bool passes_positions(const Module& module, const Item& item) {
  if (std::ranges::all_of(item.group, takes_data)) return false;
  bool is_raised = false;
  for (const Item* member : item.group) {
    for (const Term call : recursive_calls(module, *member)) {
      const auto cursor = cursor_in_parameters(module, *module.meaning(call).item);
      if (!cursor) return false;
      const Kind passed = view::Call(call).arguments[cursor->position].kind();
      if (passed == Kind::Subtract) return false;
      is_raised |= passed == Kind::Add;
    }
  }
  return is_raised;
}

// Whether all members are lent a cursor, and it is not that each of them walks other data.
bool shares_cursor(const Module& module, const Item& item) {
  const auto is_cursor = [&](const Variable* each) {
    return cursor_in_fields(module, *each).has_value();
  };
  const auto has_cursor = [&](const Item* member) {
    return std::ranges::any_of(member->parameters, is_cursor);
  };
  const auto has_more = [&](const Item* member) {
    return std::ranges::any_of(member->parameters, [&](const Variable* each) {
      return is_measurable(each->type) && !is_cursor(each);
    });
  };
  return std::ranges::all_of(item.group, has_cursor) && !std::ranges::all_of(item.group, has_more);
}

std::optional<GhostTerm> unread_input(const GhostTermBuilder& terms, const ir::Function& function) {
  const Module& module = terms.module();
  const Item& item = *function.instance.item;
  if (shares_cursor(module, item)) return unread_in_cursor(terms, function);
  const auto cursor = cursor_in_parameters(module, item);
  if (!cursor || !passes_positions(module, item)) return std::nullopt;
  return terms.difference(
      terms.size(GhostTermBuilder::read(*function.parameters[cursor->sequence])),
      GhostTermBuilder::read(*function.parameters[cursor->position]));
}

bool is_recursive_call(const Module& module, const Item& item, Term term) {
  if (!is_one_of(term.kind(), Kind::Call, Kind::Apply)) return false;
  const Item* callee = module.meaning(term).item;
  return callee == &item || std::ranges::count(item.group, callee) != 0;
}

struct GroupCall {
  bool computes = false;  // an argument, which is then likely to be a smaller one
  int branches = 0;       // before it or around it
  std::string_view caller_name;
  const Item* caller = nullptr;
  const Item* callee = nullptr;
};

// Those that are the least likely to have made progress come first.
std::vector<GroupCall> calls_by_progress(const Module& module, const Item& item) {
  const auto is_computed = [](Term argument) {
    return is_one_of(argument.kind(), Kind::Add, Kind::Subtract, Kind::Divide, Kind::Slice);
  };
  std::vector<GroupCall> calls;
  for (const Item* member : item.group) {
    int branches = 0;
    const auto look_at = [&](Term term) {
      if (is_one_of(term.kind(), Kind::If, Kind::IfStmt, Kind::Match, Kind::MatchStmt, Kind::While))
        ++branches;
      if (!is_recursive_call(module, item, term)) return;
      calls.push_back({.computes = std::ranges::any_of(view::Call(term).arguments, is_computed),
                       .branches = branches,
                       .caller_name = member->name,
                       .caller = member,
                       .callee = module.meaning(term).item});
    };
    if (member->body) walk(member->body, look_at);
  }
  std::ranges::stable_sort(calls, {}, [](const GroupCall& call) {
    return std::tie(call.computes, call.branches, call.caller_name);
  });
  return calls;
}

// A call that makes no progress must go to a lower level, as from `sum` to `product` in a parser.
// As many calls do as can without a cycle, and a member's level is how many others it is above.
std::int64_t level_in_group(const Module& module, const Item& item) {
  std::map<const Item*, std::set<const Item*>> below;
  for (const GroupCall& call : calls_by_progress(module, item)) {
    std::set<const Item*> lower = below[call.callee];
    lower.insert(call.callee);
    if (lower.contains(call.caller)) continue;
    for (const Item* member : item.group) {
      if (member == call.caller || below[member].contains(call.caller))
        below[member].insert(lower.begin(), lower.end());
    }
  }
  return std::ssize(below[&item]);
}

std::ptrdiff_t count_measurable(const Item* item) {
  return std::ranges::count_if(item->parameters, is_measurable, &Variable::type);
}

}  // namespace

std::vector<Term> recursive_calls(const Module& module, const Item& item) {
  std::vector<Term> calls;
  const auto look_at_call = [&](Term term) {
    if (is_recursive_call(module, item, term)) calls.push_back(term);
  };
  walk(item.declaration, look_at_call);
  if (item.def) walk(item.def, look_at_call);
  return calls;
}

std::optional<GhostTerm> unread_in_cursor(const GhostTermBuilder& terms,
                                          const ir::Function& function) {
  const Item& item = *function.instance.item;
  for (std::size_t at = 0; at < item.parameters.size(); ++at) {
    const auto cursor = cursor_in_fields(terms.module(), *item.parameters[at]);
    if (!cursor) continue;
    const GhostTerm record = GhostTermBuilder::read(*function.parameters[at]);
    return terms.difference(terms.size(terms.part(record, 0, cursor->sequence)),
                            terms.part(record, 0, cursor->position));
  }
  return std::nullopt;
}

// A level comes last, and only where it lines up with the other members' levels.
GhostTerm guess_group_measure(const GhostTermBuilder& terms, const ir::Function& function,
                              const GhostTerms& sizes) {
  const Item& item = *function.instance.item;
  const auto is_written = [](const Item* member) { return static_cast<bool>(member->measure); };
  if (item.group.size() > kMostMembers || std::ranges::any_of(item.group, is_written))
    return terms.tuple(sizes);
  const auto unread = unread_input(terms, function);
  const auto lines_up = [&](const Item* member) {
    return count_measurable(member) == count_measurable(&item);
  };
  if (!unread && !std::ranges::all_of(item.group, lines_up)) return terms.tuple(sizes);
  GhostTerms parts = unread ? GhostTerms{*unread} : sizes;
  parts.push_back(terms.number(level_in_group(terms.module(), item)));
  return terms.tuple(parts);
}

}  // namespace b17::lower
