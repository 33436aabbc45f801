// Any text is refused as a proof file or read as one, and no proof in it confirms a false goal.
// Here the key of a proof is a letter, which picks one of the false goals, `a` being the first.
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "b17/kit/proof_files.hpp"
#include "promises.hpp"
#include "proof_mutator.hpp"
#include "targets.hpp"

namespace b17::fuzz {
namespace {

// Each item has a false goal, and for a lemma that is the last. A lemma's `requires` can be met,
// but only just: they fix whether each quantifier holds, so one wrong instance contradicts them.
constexpr std::string_view kTraps = R"(module traps purpose "Goals that are false.";
data Shape { dot, line(length: int) }
opaque ghost fn near(x: int, y: int) -> bool { x - y < 2 && y - x < 2 }
opaque ghost fn marked(s: iset<int>) -> bool { 0 in s }

lemma polarities(n: int)
  requires n == 3, forall x: int :: x < n ==> x < 4, !(forall x: int :: x < n),
    exists x: int :: x > n, !(exists x: int :: n < x && x < 4)
  ensures false {}
lemma alternation()
  requires forall x: int :: exists y: int :: y == x + 1, !(exists y: int :: forall x: int :: x <= y)
  ensures false {}
lemma two_binders(p: bool)
  requires p <==> (forall x: int, y: int :: x < y ==> near(x, y)),
    exists x: int, y: int :: x == 0 && y == 1 && !near(x, y + 1)
  ensures p {}
lemma sequences(a: seq<int>, b: seq<int>)
  requires len(a) == 2, len(b) == 2, a != b, forall i in 0..1 :: a[i] == b[i]
  ensures (a ++ b)[1] == b[1] {}
lemma sets(s: iset<int>, t: iset<int>)
  requires marked(s), !marked(t), forall x: int :: x in t ==> x in s
  ensures s == t {}
lemma shapes(s: Shape)
  requires forall t: Shape :: t is dot ==> t != s, exists n: int :: s == line(n)
  ensures s == line(0) {}

fn spins(n: i64) { var i = 0; while i < n { i = i; } }
fn ping(m: i64, n: i64) { if m > 0 && n < 9 { pong(m - 1, n + 1); } }
fn pong(m: i64, n: i64) { if n > 0 && m < 9 { ping(m + 1, n - 1); } }
)";

constexpr std::uint64_t kSolverBudget = 20'000;

class ProofTrial {
 public:
  ProofTrial(Pipeline& pipeline, Rechecker& rechecker)
      : rechecker_(rechecker), solver_(pipeline.get<Solver>()) {
    const Checked checked =
        check_target(pipeline, {.source = make_source("traps.babel", std::string(kTraps))});
    if (!checked.module) throw Fault(print(checked.diagnostics.front()));
    subject_ = {checked.module, checked.module->own_items()};
    for (const Item* item : subject_.items) {
      if (item->kind == Kind::Spec) {
        const auto [contract, body] = item_keys(*subject_.module, *item);
        guessers_.push_back({{"contract", contract}, {"body", body}});
      }
      if (item->kind != Kind::Lemma) continue;
      ItemQueries queries(pipeline.get<GoalGenerator>(), *subject_.module, *item, {});
      false_goals_.push_back(queries.query(queries.goals().size() - 1, Strategy::Plain).value());
    }
  }

  bool run(std::string_view input) const {
    if (!recheck({}, input)) return false;
    json::value file = parse_json(input, "input");
    bool is_accepted = true;
    json::object rekeyed;
    for (const auto& [key, proof] : file.at("goals").as_object()) {
      is_accepted &= demand_no_proof(goal_for(key), proof);
      rekeyed[goal_key(goal_for(key))] = proof;
    }
    // The whole way takes a process of its own, so only some inputs go it.
    if (std::hash<std::string_view>()(input) % 8 != 0) return is_accepted;
    file.at("goals") = std::move(rekeyed);
    demand_no_item(recheck({subject_}, json::serialize(file)).value_or(Items()));
    return is_accepted;
  }

  std::string mutate(std::string_view input, SplitMix64& random) const {
    boost::system::error_code error;
    json::value file = json::parse(input, error);
    json::value* goals = error ? nullptr : file.find_pointer("/goals", error);
    json::value* guesses = error ? nullptr : file.find_pointer("/guesses", error);
    if (error || !goals->is_object() || goals->get_object().empty() || !guesses->is_array()) {
      return {};
    }
    auto& entry = *(goals->get_object().begin() + random.below(goals->get_object().size()));
    const std::uint64_t kind = random.below(10);
    if (kind == 0) {
      json::object guess = guessers_[random.below(guessers_.size())];
      guess["keep"] = json::array{random.below(4), random.below(12)};
      guesses->get_array().push_back(std::move(guess));
    } else if (kind < 4 || !entry.value().is_object()) {
      damage(kind == 1 ? file : entry.value(), random);
    } else {
      add_lemmas(goal_for(entry.key()), entry.value().get_object(), random);
    }
    return json::serialize(file);
  }

 private:
  using Items = std::vector<RecheckedItem>;

  const smt::Query& goal_for(std::string_view key) const {
    const auto letter = static_cast<unsigned char>(key.empty() ? 0 : key.front() - 'a');
    return false_goals_[letter % false_goals_.size()];
  }

  std::optional<Items> recheck(const std::vector<ProofSubject>& subjects,
                               std::string_view text) const {
    try {
      return rechecker_.recheck(subjects, text,
                                {.jobs = 1, .solver = solver_.info().name, .file_name = "input"});
    } catch (const UsageError& refusal) {
      demand(std::string_view(refusal.what()).starts_with("input"), "a refusal names the file");
      return std::nullopt;
    }
  }

  // Whether the proof gave a problem at all.
  bool demand_no_proof(const smt::Query& goal, const json::value& proof) const {
    smt::Query problem;
    try {
      problem = rechecker_.ground(goal, proof);
    } catch (const UsageError&) {
      return false;
    }
    for (std::size_t id = 0; id < problem.formulas.size(); ++id) {
      demand(problem.formulas.node(static_cast<smt::Expr>(id)).ground, "a problem has no variable");
    }
    const smt::Status status = solver_.solve(problem, {.budget = kSolverBudget}).status;
    demand(status != smt::Status::Error, "a solver can read a problem");
    demand(status != smt::Status::Proved, "no proof confirms a false goal");
    return true;
  }

  // The two that call each other may each descend, but never both.
  static void demand_no_item(const Items& items) {
    int descending = 0;
    for (const RecheckedItem& each : items) {
      const Item& item = *each.item;
      if (!each.is_confirmed() || (item.kind != Kind::Lemma && item.kind != Kind::Spec)) continue;
      demand(item.recursive && ++descending < 2, "no file confirms a wrong item");
    }
  }

  Rechecker& rechecker_;
  Solver& solver_;
  ProofSubject subject_;
  std::vector<smt::Query> false_goals_;
  std::vector<json::object> guessers_;  // the keys of the items that have guesses
};

}  // namespace

FuzzTarget proofs_target(Pipeline& pipeline, Rechecker& rechecker) {
  const auto trial = std::make_shared<const ProofTrial>(pipeline, rechecker);
  return {.run = [trial](std::string_view input) { return trial->run(input); },
          .mutate = [trial](std::string_view input, std::string_view /*donor*/,
                            SplitMix64& random) { return trial->mutate(input, random); },
          .blind_percent = 15,
          .refused_percent = 10};
}

}  // namespace b17::fuzz
