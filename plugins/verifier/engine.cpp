#include "engine.hpp"

#include <cstddef>
#include <deque>
#include <map>
#include <utility>

#include "b17/errors.hpp"
#include "cache/module_memo.hpp"
#include "proof/guess_choice.hpp"
#include "proof/module_proof.hpp"
#include "session.hpp"

namespace b17::verifier {
namespace {

// How many modules may wait behind a slow one for their turn to be shown.
constexpr std::size_t kMaxOpenModules = 256;

struct OpenJob {
  Engine::Job job;
  std::unique_ptr<ModuleProof> proof;
  std::optional<Verification> recalled;
};

// A level depends on other modules' proofs too, so it is recalled item by item.
bool recalls_module(const Engine::Job& job) {
  return job.counts_suffice && job.assessment == Assessment::None;
}

}  // namespace

// A rewriter or an input source may call the verifier while it works, so calls nest.
class Engine::Call {
 public:
  Call(Engine& engine, const SolvingOptions& options)
      : engine_(engine), outer_(engine.active_), dispatcher_(solvers(), engine.settings_, options) {
    if (outer_ != nullptr) outer_->pause();
    engine.active_ = &dispatcher_;
  }
  ~Call() { engine_.active_ = outer_; }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  Dispatcher& dispatcher() { return dispatcher_; }

 private:
  Solvers& solvers() {
    if (!engine_.solvers_) {
      engine_.solvers_ = std::make_unique<Solvers>(engine_.pipeline_, engine_.settings_);
    }
    return *engine_.solvers_;
  }

  Engine& engine_;
  Dispatcher* outer_;
  Dispatcher dispatcher_;
};

Verification Engine::verify(const ModulePtr& module, const VerifyRequest& request) {
  Verification result;
  std::optional<Job> job = Job{{module},
                               request.assess ? Assessment::Report : Assessment::None,
                               [&](Verification done) { result = std::move(done); }};
  verify_all([&] { return std::exchange(job, std::nullopt); }, request);
  return result;
}

void Engine::verify_all(const std::function<std::optional<Job>()>& next,
                        const VerifyRequest& request) {
  Call call(*this, request.solving);
  Dispatcher& dispatcher = call.dispatcher();
  Session session(pipeline_, settings_, dispatcher, request, info().build);
  std::deque<OpenJob> open;
  std::map<ModulePtr, std::shared_ptr<Outcomes>> projects;
  const auto outcomes_for = [&](const Subject& subject) {
    auto fresh = std::make_shared<Outcomes>();
    return subject.member ? projects.try_emplace(subject.module, fresh).first->second : fresh;
  };
  bool more_jobs = true;
  const auto start_something = [&] {
    if (!open.empty() && open.back().proof && open.back().proof->start_next_item()) return true;
    if (!more_jobs || open.size() >= kMaxOpenModules) return false;
    auto job = next();
    more_jobs = job.has_value();
    if (!job) return true;
    OpenJob& opened = open.emplace_back(OpenJob{std::move(*job)});
    const Subject& subject = opened.job.subject;
    const ModulePtr& module = subject.module;
    if (module && recalls_module(opened.job)) opened.recalled = recall_module(session, module);
    if (module && !opened.recalled) {
      opened.proof =
          std::make_unique<ModuleProof>(session, subject, opened.job.assessment,
                                        outcomes_for(subject), opened.job.counts_suffice);
    }
    return true;
  };
  while (more_jobs || !open.empty()) {
    if (!open.empty() && (!open.front().proof || open.front().proof->try_to_finish())) {
      const OpenJob& first = open.front();
      Verification done =
          first.proof ? first.proof->conclude() : first.recalled.value_or(Verification{});
      if (first.proof && recalls_module(first.job)) remember_module(session, done);
      first.job.finished(std::move(done));
      open.pop_front();
    } else if (!(dispatcher.wants_work() && start_something()) && !dispatcher.step()) {
      throw Fault("the verifier has goals left and no work under way");
    }
  }
}

Guesses Engine::choose_guesses(const Module& module, const Item& item,
                               const SolvingOptions& options) {
  Call call(*this, options);
  const VerifyRequest request{.solving = options};
  Session session(pipeline_, settings_, call.dispatcher(), request, info().build);
  Guesses guesses;
  const auto choose = [&]() -> Task<> {
    guesses = co_await verifier::choose_guesses(session, module, item);
  };
  call.dispatcher().run(choose());
  return guesses;
}

std::vector<Reply> Engine::ask(const std::vector<Question>& questions,
                               const SolvingOptions& options) {
  Call call(*this, options);
  Dispatcher& dispatcher = call.dispatcher();
  std::vector<Reply> replies(questions.size());
  // Loading every solver first spares restarting the workers for each.
  for (const Question& question : questions) solvers_->stage(solvers_->id_of(question.solver));
  QueryPtr query;
  std::size_t answered = 0;
  const auto ask_one = [&](std::size_t index) -> Task<> {
    const Question& question = questions[index];
    if (index == 0 || question.query != questions[index - 1].query) {
      query = encoded(*question.query);
    }
    const SolverRequest request{query, solvers_->id_of(question.solver), question.attempt};
    replies[index] = co_await dispatcher.ask(request);
    if (options.progress) options.progress(++answered, questions.size());
  };
  dispatcher.run(dispatcher.for_each(questions.size(), ask_one));
  return replies;
}

}  // namespace b17::verifier
