#include "run/rounds.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <map>
#include <thread>
#include <utility>

#include "b17/support/digest.hpp"
#include "prompts.hpp"
#include "run/agent.hpp"
#include "run/folder.hpp"

namespace b17::gym {
namespace {

// One agent's one sample of one task.
struct Attempt {
  std::string id;
  const Task* task = nullptr;
  std::size_t agent = 0;
  std::int64_t sample = 0;

  std::int64_t iter = 1;
  std::optional<LastRound> last;
  bool is_over = false;
  std::int64_t faults = 0;  // in this round, since this process began

  std::string prompt_sha;
  json::object call;

  // A new round and a replayed one move it on alike. A fault uses up no round.
  void advance(const Round& round) {
    if (round.stage == stage::kInfraError) return;
    iter = round.iter + 1;
    is_over = round.is_final;
    faults = 0;
    last.reset();
    if (is_over) return;
    last = {optional_text(round.record, "program"),
            optional_text(round.record, "feedback").value_or("")};
  }
};

std::vector<Attempt> all_attempts(const RunSettings& settings, const RunPlan& plan) {
  constexpr std::size_t kIdDigits = 12;
  std::vector<Attempt> attempts;
  for (std::int64_t sample = 1; sample <= settings.samples; ++sample) {
    for (const Task* task : plan.tasks) {
      for (std::size_t agent = 0; agent < settings.agents.size(); ++agent) {
        const std::string name =
            fmt::format("{} {} {} {}", plan.run_id, task->id, settings.agents[agent].name, sample);
        attempts.push_back({sha256(name).substr(0, kIdDigits), task, agent, sample});
      }
    }
  }
  return attempts;
}

std::string serve_call(const RunSettings& settings, std::string_view request) {
  constexpr std::string_view kWhere = "a call";
  const json::object fields = parse_object(request, kWhere);
  if (fields.at("is_retry").as_bool()) std::this_thread::sleep_for(settings.retry_after);
  const Call call{text_field(fields, "task", kWhere), integer_field(fields, "sample", kWhere),
                  integer_field(fields, "iter", kWhere), text_field(fields, "prompt", kWhere)};
  const Agent& agent = settings.agents.at(fields.at("agent").to_number<std::size_t>());
  return one_line_json(call_agent(agent, call, settings.call_timeout));
}

class Player {
 public:
  Player(Gym& gym, Scorer& scorer, const RunSettings& settings, const RunPlan& plan)
      : gym_(gym),
        scorer_(scorer),
        settings_(settings),
        attempts_(all_attempts(settings, plan)),
        calls_([&settings](std::string_view request) { return serve_call(settings, request); },
               {.timeout = settings.retry_after + settings.call_timeout + std::chrono::minutes(1)},
               static_cast<unsigned>(settings.parallel.value())) {
    std::map<std::string_view, Attempt*> by_id;
    for (Attempt& attempt : attempts_) by_id.emplace(attempt.id, &attempt);
    writer_.emplace(plan.folder, [&](const Round& round) {
      const auto found = by_id.find(round.attempt);
      if (found == by_id.end() || found->second->is_over || found->second->iter != round.iter) {
        throw UsageError(fmt::format("{}/attempts.jsonl has been changed: {} is out of place",
                                     plan.folder, round.label()));
      }
      found->second->advance(round);
    });
  }

  std::size_t play() {
    for (std::size_t next = 0; next < attempts_.size() || busy() > 0;) {
      if (next < attempts_.size() && busy() < calls_.jobs()) {
        if (!attempts_[next].is_over) call(next);
        ++next;
        continue;
      }
      // With no reply being scored, there is nothing else to look after.
      const bool only_calls = scorer_.pending() == 0;
      if (auto reply = calls_.poll(only_calls ? std::chrono::seconds(1) : kPatience)) hear(*reply);
      if (auto scored = scorer_.poll()) conclude(scored->key, scored->score);
    }
    return left_open_;
  }

 private:
  std::size_t busy() const { return calls_.pending() + scorer_.pending(); }

  void call(std::size_t index) {
    Attempt& attempt = attempts_[index];
    const std::string prompt = prompt_for(gym_.pipeline, *attempt.task, attempt.last);
    attempt.prompt_sha = sha256(prompt);
    const json::object request{{"agent", attempt.agent},   {"task", attempt.task->id},
                               {"sample", attempt.sample}, {"iter", attempt.iter},
                               {"prompt", prompt},         {"is_retry", attempt.faults > 0}};
    callers_.emplace(calls_.submit(one_line_json(request)), index);
  }

  void hear(const WorkerReply& reply) {
    const std::size_t index = callers_.extract(reply.ticket).mapped();
    Attempt& attempt = attempts_[index];
    attempt.call = reply.end == WorkerReply::End::Served ? parse_object(reply.bytes, "a call")
                                                         : failed_call(reply.bytes);
    if (attempt.call.at("errors").as_array().empty()) {
      scorer_.submit(index, *attempt.task, attempt.call.at("response").as_string());
    } else {
      conclude(index, Score(stage::kInfraError, ""));
    }
  }

  json::object record_of(const Attempt& attempt, const Score& score) const {
    const Task& task = *attempt.task;
    const bool is_final = !score.is_fault() &&
                          (score.stage == stage::kVerified || attempt.iter == settings_.max_iters);
    json::object record{{"attempt", attempt.id},
                        {"task", task.id},
                        {"lang", task.lang},
                        {"difficulty", task.difficulty},
                        {"cli", settings_.agents[attempt.agent].name},
                        {"sample", attempt.sample},
                        {"iter", attempt.iter},
                        {"prompt_sha", attempt.prompt_sha},
                        {"stage", score.stage},
                        {"final", is_final}};
    for (const auto& field : attempt.call) {
      if (field.key() != "response") record[field.key()] = field.value();
    }
    if (score.error) record.at("errors").as_array().emplace_back(*score.error);
    const json::string& response = attempt.call.at("response").as_string();
    record["code"] = or_null(score.code);
    record["feedback"] = score.feedback;
    record["response"] = response;
    record["program"] = or_null(score.program);
    if (score.reward) {
      json::object scored = reward_record(record, task, response, score);
      record["scored"] = std::move(scored);
    }
    return record;
  }

  void conclude(std::size_t index, const Score& score) {
    Attempt& attempt = attempts_[index];
    const Round round(record_of(attempt, score), "a new round");
    writer_->add(round.record);
    fmt::print(stderr, "{}: {}{}\n", round.label(), round.stage,
               score.is_fault() ? " " + one_line_json(round.record.at("errors")) : "");
    attempt.call.clear();
    attempt.advance(round);
    if (score.is_fault() && ++attempt.faults > settings_.retries) {
      ++left_open_;
    } else if (!attempt.is_over) {
      call(index);
    }
  }

  Gym& gym_;
  Scorer& scorer_;
  const RunSettings& settings_;
  std::vector<Attempt> attempts_;
  WorkerPool calls_;
  std::map<std::uint64_t, std::size_t> callers_;  // by ticket
  std::optional<RunWriter> writer_;
  std::size_t left_open_ = 0;
};

}  // namespace

std::size_t play(Gym& gym, Scorer& scorer, const RunSettings& settings, const RunPlan& plan) {
  return Player(gym, scorer, settings, plan).play();
}

}  // namespace b17::gym
