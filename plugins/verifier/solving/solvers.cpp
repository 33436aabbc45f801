#include "solving/solvers.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"

namespace b17::verifier {
namespace {

// Comes before the query. Both ends are the same program, so its layout needs no format.
struct RequestHeader {
  SolverId solver = 0;
  smt::Attempt attempt;
};

constexpr std::size_t kMaxDetail = 300;

// A solver's own words end up in a verdict, which is one line.
std::string one_line(std::string_view text) {
  std::string line = shorten(trim(text), kMaxDetail);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return line;
}

smt::Answer answer_of(const WorkerReply& reply) {
  using End = WorkerReply::End;
  if (reply.end == End::TimedOut || reply.end == End::OutOfMemory) {
    return {.status = smt::Status::Stopped, .detail = reply.bytes};
  }
  if (reply.end != End::Served) return {.status = smt::Status::Error, .detail = reply.bytes};
  try {
    return smt::decode_answer(reply.bytes);
  } catch (const std::exception&) {
    return {.status = smt::Status::Error, .detail = "its answer is garbage"};
  }
}

// The kernel copies queries out of goal sets, and decodes and prints them for solvers.
std::string kernel_fingerprint() {
  Dl_info library{};
  if (dladdr(reinterpret_cast<void*>(&smt::decode_query), &library) == 0) {
    throw Fault("cannot find the kernel's library");
  }
  return file_fingerprint(library.dli_fname);
}

}  // namespace

std::string identity_of(const StageInfo& info) {
  return key_digest(
      fmt::format("{}\n{}\n{}\n{}", info.plugin, info.version, info.build, info.options));
}

Solvers::Solvers(Pipeline& pipeline, const Settings& settings)
    : pipeline_(pipeline),
      settings_(settings),
      names_(pipeline.names(Solver::kRole)),
      loaded_(names_.size()) {
  restart_workers();
}

std::vector<SolverId> Solvers::chosen(const std::optional<std::vector<std::string>>& wanted) const {
  if (names_.empty()) {
    throw UsageError(fmt::format(
        "{}: this pipeline has no solver, so nothing can be proved; add one to its stages, such as "
        "`- {{use: smt-z3, as: z3}}`",
        pipeline_.path()));
  }
  std::vector<SolverId> ids;
  for (const std::string& name : wanted.value_or(settings_.solvers.value_or(names_))) {
    if (std::ranges::count(names_, name) == 0) {
      settings_.options.fail("solvers", fmt::format("no solver is called `{}`; choose from: {}",
                                                    name, join(names_, ", ")));
    }
    if (std::ranges::count(ids, id_of(name)) != 0) {
      settings_.options.fail("solvers", fmt::format("`{}` is listed twice; remove one", name));
    }
    ids.push_back(id_of(name));
  }
  if (ids.empty()) {
    settings_.options.fail("solvers", "no solver is listed; choose from: " + join(names_, ", "));
  }
  return ids;
}

SolverId Solvers::id_of(const std::string& name) const {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) {
    throw UsageError(fmt::format("{}: no solver is called `{}`", pipeline_.path(), name));
  }
  return static_cast<SolverId>(found - names_.begin());
}

Solvers::Loaded& Solvers::load(SolverId id) {
  if (loaded_[id]) return *loaded_[id];
  auto& solver = pipeline_.get<Solver>(names_[id]);
  std::vector<Rung> rungs = solver.rungs();
  if (rungs.empty()) throw Fault(fmt::format("the solver `{}` has no rungs", names_[id]));
  std::string identity = identity_of(solver.info()) + solver.fingerprint() + kernel_fingerprint();
  for (const Rung& rung : rungs)
    identity += fmt::format("\n{} {} {}", rung.name, rung.budget, rung.quick_budget);
  if (const auto* goals = pipeline_.find<GoalGenerator>()) identity += identity_of(goals->info());
  return loaded_[id].emplace(Loaded{&solver, std::move(rungs), key_digest(identity)});
}

const std::string& Solvers::sha256(SolverId id) {
  Loaded& solver = load(id);
  if (solver.sha256.empty()) solver.sha256 = solver.stage->sha256();
  return solver.sha256;
}

void Solvers::restart_workers() {
  const unsigned jobs = workers_ ? workers_->jobs() : 1;
  workers_ = std::make_unique<WorkerPool>(
      [this](std::string_view request) { return serve(request); }, settings_.limits, jobs);
  for (auto& solver : loaded_) {
    if (solver) solver->in_workers = true;
  }
}

std::string Solvers::request(SolverId id, const smt::Attempt& attempt, std::string_view query) {
  const RequestHeader header{id, attempt};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(query);
}

std::string Solvers::serve(std::string_view request) {
  RequestHeader header;
  std::memcpy(&header, request.data(), sizeof header);
  const smt::Query query = smt::decode_query(request.substr(sizeof header));
  const smt::Answer answer = stage(header.solver).solve(query, header.attempt);
  const bool known_status = answer.status <= smt::Status::Error;
  if (!known_status || (!answer.values.empty() && answer.values.size() != query.watched.size())) {
    throw Fault("its answer is garbage");
  }
  return smt::encode(answer);
}

Reply Solvers::read_reply(SolverId id, const WorkerReply& reply) const {
  smt::Answer answer = answer_of(reply);
  if (answer.status == smt::Status::Error || answer.status == smt::Status::Stopped) {
    answer.detail = fmt::format("{}: {}", names_[id], one_line(answer.detail));
  }
  return {std::move(answer), reply.seconds};
}

}  // namespace b17::verifier
