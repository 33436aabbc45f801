#include "cache/item_memo.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "b17/stages/front.hpp"
#include "b17/support/digest.hpp"

namespace b17::verifier {
namespace {

// Numbers as LEB128, which keeps both the entries and what is digested short.
class NumberWriter {
 public:
  template <typename... Numbers>
  void put(Numbers... numbers) {
    (put_one(static_cast<std::uint64_t>(numbers)), ...);
  }
  template <typename Range>
  void put_all(const Range& numbers) {
    put(numbers.size());
    for (const auto number : numbers) put(number);
  }
  std::string& bytes() { return bytes_; }

 private:
  void put_one(std::uint64_t number) {
    for (; number >= 0x80U; number >>= 7U) bytes_.push_back(static_cast<char>(number | 0x80U));
    bytes_.push_back(static_cast<char>(number));
  }
  std::string bytes_;
};

std::uint64_t take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0; !bytes.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80U) break;
  }
  return number;
}

void put_formulas(NumberWriter& out, const smt::Formulas& formulas) {
  out.put(formulas.sorts().size(), formulas.functions().size(), formulas.size());
  for (const smt::Sort& sort : formulas.sorts()) {
    out.put(sort.kind, sort.constructors.size());
    out.put_all(sort.arguments);
    for (const auto& fields : sort.constructors) out.put_all(fields);
  }
  for (const smt::Function& function : formulas.functions()) {
    out.put(function.result);
    out.put_all(function.parameters);
  }
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    const auto expr = static_cast<smt::Expr>(i);
    const smt::Node& node = formulas.node(expr);
    out.put(node.op, node.sort, node.first, node.second);
    out.put_all(formulas.operands(expr));
    if (node.op == smt::Op::Number) out.put_all(formulas.number_of(expr).str());
  }
}

// An item's hash leaves out its own module, so two modules' items may have the same one.
void put_item(NumberWriter& out, const Item& item, const Tree& home) {
  out.put_all(item.spec_hash);
  out.put_all(item.short_name);
  out.put_all(&item.declaration.tree() == &home ? "" : item.module);
}

// What a caller knows beyond the spec hash: a def's own `ensures`, and the `cost` of one of std's
// items. Gives the items that those name. A name is put with what it means, which an alias or the
// order of the type parameters can change.
std::vector<const Item*> put_clauses(NumberWriter& out, const Module& module, const Item& item,
                                     const Tree& home) {
  std::vector<Term> clauses = item.promises;
  if (item.cost && item.is_std()) clauses.push_back(item.cost);
  std::vector<const Item*> named;
  out.put(item.promises.size(), clauses.size());
  for (const Term clause : clauses) {
    walk(clause, [&](Term term) {
      const Meaning& meaning = module.meaning(term);
      out.put(term.kind(), term.size(), meaning.constructor, meaning.field);
      out.put(meaning.variable != nullptr ? meaning.variable->slot + 1 : 0);
      out.put_all(term.is_atom() && meaning.variable == nullptr ? term.text() : "");
      const bool is_parameter = meaning.type && meaning.type.kind() == TypeKind::Parameter;
      out.put(is_parameter ? meaning.type.parameter_index() + 1 : 0, meaning.item != nullptr);
      if (meaning.item == nullptr) return;
      put_item(out, *meaning.item, home);
      named.push_back(meaning.item);
    });
  }
  return named;
}

// In B17-2 another strategy may know what the plain goals don't show, such as which way a rotation
// goes, or the entries of a long table. These pin all the text that any strategy reads: the item
// and its recursive group, the contracts that they reach, and the bodies whose cost it must infer.
void put_hashes(NumberWriter& out, const Module& module, const Item& item) {
  const Tree& home = item.declaration.tree();
  std::vector<const Item*> reached = {&item};
  std::unordered_set<const Item*> seen = {&item};
  const auto reach = [&](const std::vector<const Item*>& others) {
    for (const Item* other : others) {
      if (seen.insert(other).second) reached.push_back(other);
    }
  };
  reach(item.group);
  for (std::size_t next = 0; next < reached.size();) {
    const Item& other = *reached[next++];
    put_item(out, other, home);
    reach(other.spec_mentions);
    reach(put_clauses(out, module, other, home));
    const bool cost_is_inferred = item.counts_steps && other.is_one_piece && !other.cost;
    const bool is_in_group = &other == &item || std::ranges::count(item.group, &other) > 0;
    out.put(cost_is_inferred, is_in_group, other.recursive, other.origin);
    if (!is_in_group && !cost_is_inferred) continue;
    out.bytes() += other.impl_hash;
    reach(other.impl_mentions);
  }
}

// A guess goes by how the code is written, of which hashes leave some out. Members of a group that
// were proved under different guesses would show nothing together, so only their goals can tell.
bool shares_guessed_measures(const Item& item) {
  return item.group.size() > 1 &&
         std::ranges::any_of(item.group, [](const Item* member) { return !member->measure; });
}

// The stages that can prove a goal. An entry holds places in this list, as names may change.
std::vector<std::string> prover_names(const Session& session) {
  std::vector<std::string> names;
  names.reserve(session.rules.solvers.size() + 1);
  for (const auto& solver : session.rules.solvers) names.push_back(solver.name);
  if (session.settler != nullptr) names.push_back(session.settler->info().name);
  return names;
}

}  // namespace

std::string memo_key(const Session& session, const Module& module, const GoalSet& goals) {
  NumberWriter out;
  out.bytes() = "item " + session.identity;
  // A lemma may be proved by induction on its measure, which its plain goals don't show.
  if (goals.item->kind == Kind::Lemma && goals.item->measure) {
    out.bytes() += goals.item->spec_hash + goals.item->impl_hash;
  }
  if (goals.item->declaration.tree().subset() == Subset::Two) put_hashes(out, module, *goals.item);
  put_formulas(out, goals.formulas);
  out.put(goals.item->kind, goals.goals.size(), goals.facts.size(), goals.axioms.size());
  for (const Goal& goal : goals.goals) out.put(goal.site.family, goal.claim, goal.facts + 1);
  for (const Fact& fact : goals.facts) out.put(fact.formula, fact.previous + 1, fact.source);
  for (const Axiom& axiom : goals.axioms) {
    out.put(axiom.formula);
    out.put_all(axiom.needs);
  }
  for (const SequenceSort& sequence : goals.sequences) {
    out.put(sequence.sort, sequence.length, sequence.element);
  }
  return key_digest(out.bytes());
}

std::string tally_key(const Session& session, const Module& module, const Item& item) {
  if (!session.dispatcher.cache().is_enabled()) return {};
  if (item.declaration.tree().subset() != Subset::Two || shares_guessed_measures(item)) return {};
  NumberWriter out;
  out.bytes() = "tally " + session.identity + identity_of(session.pipeline.get<Checker>().info());
  put_hashes(out, module, item);
  return key_digest(out.bytes());
}

std::optional<std::size_t> recall_tally(const Session& session, const std::string& key) {
  const auto hit = session.dispatcher.cache().find(key);
  if (!hit || !hit->from_earlier_run) return std::nullopt;
  return std::stoul(hit->value);
}

void store_tally(const Session& session, const std::string& key, std::size_t goals) {
  session.dispatcher.cache().store(key, std::to_string(goals));
}

std::optional<Memo> recall_memo(const Session& session, const std::string& key) {
  const auto hit = session.dispatcher.cache().find(key);
  if (!hit) return std::nullopt;
  const std::vector<std::string> names = prover_names(session);
  std::string_view bytes = hit->value;
  Memo memo{.not_vacuous = take_number(bytes) != 0};
  while (!bytes.empty()) {
    auto& proof = memo.proofs.emplace_back();
    const std::uint64_t provers = take_number(bytes);
    if (provers == 0) {
      const auto goal = static_cast<std::uint32_t>(memo.proofs.size() - 1);
      if (take_number(bytes) != 0) memo.ran_out_in_series.insert(goal);
      continue;
    }
    proof = Judgement{.verdict = Verdict::Proved, .cached = hit->from_earlier_run};
    for (std::uint64_t i = 0; i < provers; ++i) {
      proof->proved_by.push_back(names.at(take_number(bytes)));
    }
    proof->units = take_number(bytes);
    proof->rungs_climbed = static_cast<std::uint32_t>(take_number(bytes));
    proof->proof_units = take_number(bytes);
    proof->proof_budget = take_number(bytes);
    proof->contradictory = take_number(bytes) != 0;
  }
  return memo;
}

void store_memo(const Session& session, const std::string& key, const Memo& memo) {
  const std::vector<std::string> names = prover_names(session);
  NumberWriter out;
  out.put(memo.not_vacuous);
  for (std::uint32_t goal = 0; goal < memo.proofs.size(); ++goal) {
    const auto& proof = memo.proofs[goal];
    if (!proof) {
      out.put(0, memo.ran_out_in_series.contains(goal));
      continue;
    }
    out.put(proof->proved_by.size());
    for (const std::string& name : proof->proved_by) {
      out.put(std::ranges::find(names, name) - names.begin());
    }
    out.put(proof->units, proof->rungs_climbed, proof->proof_units, proof->proof_budget,
            proof->contradictory);
  }
  session.dispatcher.cache().store(key, std::move(out.bytes()));
}

}  // namespace b17::verifier
