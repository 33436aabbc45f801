#include "survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace b17::crosscheck_solvers {
namespace {

using smt::Status;

// That a function which is nowhere negative is positive at 0.
smt::Query known_falsehood() {
  smt::Query query;
  smt::Formulas& formulas = query.formulas;
  const smt::FunctionId function = formulas.add_function({{smt::kInt}, smt::kInt});
  const smt::Expr zero = formulas.number(0);
  const smt::Expr variable = formulas.bound(smt::kInt, 0);
  const smt::Expr anywhere = formulas.apply(function, {variable});
  query.assumptions = {
      formulas.forall({variable}, formulas.less_equal(zero, anywhere), {smt::Exprs{anywhere}})};
  query.claim = formulas.less(zero, formulas.apply(function, {zero}));
  return query;
}

bool ends_a_climb(Status status) {
  return status == Status::Proved || status == Status::Model || status == Status::Error;
}

void record_own_order(SolverResult& result, const Reply& reply, const Rung& rung) {
  const Status status = reply.answer.status;
  result.rung = rung.name;
  result.units += reply.answer.units;
  result.microseconds += std::llround(reply.seconds * 1e6);
  result.proof = status == Status::Proved;
  result.detail = reply.answer.detail;
  if (status == Status::OutOfBudget) result.detail = "out of budget";
  if (status == Status::Proved) result.outcome = Outcome::Proved;
  if (status == Status::Model) result.outcome = Outcome::Model;
  if (status == Status::Error) result.outcome = Outcome::Error;
}

void record_shuffled(SolverResult& result, const smt::Answer& answer, std::uint32_t seed) {
  if (answer.status == Status::Proved) ++result.seeds_proved;
  if (answer.status == Status::Model) {
    result.outcome = Outcome::Model;
    result.detail = fmt::format("a proof under its own order, and a model under seed {}", seed);
  } else if (answer.status == Status::Error && result.outcome != Outcome::Model) {
    result.outcome = Outcome::Error;
    result.detail = fmt::format("under seed {}: {}", seed, answer.detail);
  }
}

void mark_if_brittle(SolverResult& result, std::uint32_t seeds) {
  if (result.outcome != Outcome::Proved || result.seeds_proved == seeds) return;
  result.outcome = Outcome::Brittle;
  result.detail = fmt::format("proved under {} of {} shuffled seeds", result.seeds_proved, seeds);
}

}  // namespace

Survey::Survey(Pipeline& pipeline, SolvingOptions options, std::uint32_t seeds)
    : generator_(pipeline.get<GoalGenerator>()),
      verifier_(pipeline.get<Verifier>()),
      solvers_(pipeline.all<Solver>()),
      options_(std::move(options)),
      seeds_(seeds) {
  // This throws, with the line to add.
  if (solvers_.empty()) pipeline.get<Solver>();
}

std::vector<SolverName> Survey::solver_names() const {
  std::vector<SolverName> names;
  names.reserve(solvers_.size());
  for (const Solver* solver : solvers_) names.push_back({solver->info().name, solver->version()});
  return names;
}

std::vector<std::string> Survey::unsound_solvers() {
  const smt::Query falsehood = known_falsehood();
  std::vector<Question> questions;
  questions.reserve(solvers_.size());
  for (const Solver* solver : solvers_) questions.push_back({&falsehood, solver->info().name});
  const std::vector<Reply> replies = verifier_.ask(questions, options_);
  std::vector<std::string> unsound;
  for (std::size_t at = 0; at < questions.size(); ++at) {
    if (replies.at(at).answer.status == Status::Proved) unsound.push_back(questions[at].solver);
  }
  return unsound;
}

Subject Survey::prepare(const ModulePtr& module, const Item& item) const {
  Subject subject{module, &item};
  const GoalSet goals = generator_.generate(
      *module, item, {.guesses = verifier_.choose_guesses(*module, item, options_)});
  for (const Goal& goal : goals.goals) {
    subject.queries.push_back(make_query(goals, goal));
    subject.bit_vector_queries.push_back(
        generator_.bit_vector_query(goals, {.claim = goal.claim, .facts = goal.facts}));
    subject.rows.push_back({.file = module->source()->name,
                            .node = goal.site.id,
                            .family = std::string(family_name(goal.site.family)),
                            .goal = goal.site.text,
                            .results = std::vector<SolverResult>(solvers_.size())});
  }
  return subject;
}

void Survey::answer(std::vector<Subject>& subjects) {
  std::vector<Climb> own_order;
  for (Subject& subject : subjects) {
    for (std::size_t goal = 0; goal < subject.rows.size(); ++goal) {
      for (std::size_t solver = 0; solver < solvers_.size(); ++solver) {
        const std::optional<smt::Query>& bits = subject.bit_vector_queries[goal];
        own_order.push_back({&subject.queries[goal], solver, 0, &subject.rows[goal].results[solver],
                             bits ? &*bits : nullptr});
      }
    }
  }
  run(try_bit_vectors(own_order));

  std::vector<Climb> shuffled;
  for (Climb climb : own_order) {
    if (!climb.result->proof) continue;
    for (climb.seed = 1; climb.seed <= seeds_; ++climb.seed) shuffled.push_back(climb);
  }
  run(try_bit_vectors(shuffled));
  for (const Climb& climb : own_order) mark_if_brittle(*climb.result, seeds_);
  for (Subject& subject : subjects) look_for_runs(subject);
}

std::vector<Survey::Climb> Survey::try_bit_vectors(const std::vector<Climb>& climbs) {
  std::vector<Climb> open;
  std::vector<Climb> asking;
  std::vector<Question> questions;
  for (const Climb& climb : climbs) {
    const Solver& solver = *solvers_[climb.solver];
    const std::uint64_t budget =
        climb.bit_vector_query == nullptr ? 0 : solver.rungs().front().bit_vector_budget;
    (budget == 0 ? open : asking).push_back(climb);
    if (budget == 0) continue;
    questions.push_back(
        {climb.bit_vector_query, solver.info().name, {.seed = climb.seed, .budget = budget}});
  }
  if (questions.empty()) return open;
  std::vector<Reply> replies = verifier_.ask(questions, options_);
  for (std::size_t at = 0; at < asking.size(); ++at) {
    const Climb& climb = asking[at];
    Status& status = replies.at(at).answer.status;
    // The query leaves facts out, so its model shows nothing.
    if (status == Status::Model) status = Status::GaveUp;
    if (climb.seed == 0) {
      record_own_order(*climb.result, replies[at], {.name = "bit-vectors"});
    } else {
      record_shuffled(*climb.result, replies[at].answer, climb.seed);
    }
    if (!ends_a_climb(status)) open.push_back(climb);
  }
  return open;
}

void Survey::run(std::vector<Climb> climbs) {
  for (std::uint32_t rung = 0; !climbs.empty(); ++rung) {
    std::vector<Question> questions;
    questions.reserve(climbs.size());
    for (const Climb& climb : climbs) {
      questions.push_back({climb.query, solvers_[climb.solver]->info().name, {rung, climb.seed}});
    }
    const std::vector<Reply> replies = verifier_.ask(questions, options_);

    std::vector<Climb> unfinished;
    for (std::size_t at = 0; at < climbs.size(); ++at) {
      const Climb& climb = climbs[at];
      Reply reply = replies.at(at);
      // Over integers a model may give a bit operation a value that it doesn't have.
      if (climb.bit_vector_query != nullptr && reply.answer.status == Status::Model) {
        reply.answer.status = Status::GaveUp;
      }
      const std::vector<Rung> rungs = solvers_[climb.solver]->rungs();
      if (climb.seed == 0) {
        record_own_order(*climb.result, reply, rungs[rung]);
      } else {
        record_shuffled(*climb.result, reply.answer, climb.seed);
      }
      if (!ends_a_climb(reply.answer.status) && rung + 1 < rungs.size())
        unfinished.push_back(climb);
    }
    climbs = std::move(unfinished);
  }
}

// With quantified axioms a solver seldom vouches for a model, so a wrong proof would pass for a
// stronger one. The verifier, left with the solver that doubts it, can replay its candidate.
void Survey::look_for_runs(Subject& subject) {
  for (std::size_t solver = 0; solver < solvers_.size(); ++solver) {
    const auto doubted = [&](const Row& row) {
      return row.some_proof() && row.category() != Category::Disputed &&
             row.results[solver].outcome == Outcome::Unknown;
    };
    if (std::ranges::none_of(subject.rows, doubted)) continue;

    VerifyRequest request{.solving = options_, .seeds = 0, .items = std::vector{subject.item}};
    request.solvers = std::vector{solvers_[solver]->info().name};
    for (const GoalResult& goal : verifier_.verify(subject.module, request).goals) {
      if (goal.verdict != Verdict::Failed && goal.verdict != Verdict::Disputed) continue;
      for (Row& row : subject.rows) {
        const bool same = row.node == goal.site.id && row.family == family_name(goal.site.family);
        if (same && doubted(row)) row.refuted = true;
      }
    }
  }
}

}  // namespace b17::crosscheck_solvers
