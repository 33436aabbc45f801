#include "commands.hpp"

#include <cstdint>
#include <cstdio>
#include <functional>
#include <utility>

#include "b17/kit/proving_flags.hpp"
#include "b17/support/files.hpp"
#include "check.hpp"
#include "editing.hpp"
#include "manual.hpp"
#include "notation.hpp"
#include "queries.hpp"
#include "search/search.hpp"
#include "serve/server.hpp"

namespace b17::agent {
namespace {

std::vector<Flag> proving_flags(std::vector<Flag> flags = {}) {
  flags.push_back({"seeds", "N", "also prove each goal under N shuffled seeds"});
  flags.push_back({"cache", "DIR", "keep proofs in DIR (default .b17c/cache)"});
  flags.push_back({"no-cache", "", "neither read nor write the proof cache"});
  return flags;
}

Session session_of(const Invocation& invocation) {
  if (invocation.has("cache") && invocation.has("no-cache")) {
    throw UsageError("--cache and --no-cache exclude each other; drop one");
  }
  Session session{invocation.pipeline, {}, invocation.text("item")};
  session.proving.effort = effort_named(invocation.choice("effort", effort_names()));
  session.proving.solving = {.jobs = invocation.jobs,
                             .use_cache = !invocation.has("no-cache"),
                             .cache_folder = invocation.text("cache")};
  if (const auto seeds = invocation.integer("seeds", 0, kMostSeeds)) {
    session.proving.seeds = static_cast<std::uint32_t>(*seeds);
  }
  return session;
}

void write_json(const json::value& value) { write_stdout(pretty_json(value, 2) + "\n"); }

Exit run_check(const Invocation& invocation) {
  CheckOptions options{.repairs = !invocation.has("no-repairs")};
  if (const auto limit = invocation.integer("max-chars", 1, INT32_MAX)) options.max_chars = *limit;
  options.format =
      invocation.choice("format", kFormats).value_or(options.max_chars ? "compact" : "json");
  const Answer answer = check(session_of(invocation), {invocation.arguments[0]}, options);
  write_stdout(answer.text);
  std::fputs(answer.warnings.c_str(), stderr);
  return answer.exit;
}

// An agent reads standard output, so that is where a query's error goes too.
Exit with_json_errors(const std::function<void()>& act) {
  try {
    act();
    return Exit::Success;
  } catch (const BadProgram& error) {
    write_json({{"error", error.what()}, {"diagnostics", diagnostics_json(error.diagnostics())}});
  } catch (const UsageError& error) {
    write_json(json::object{{"error", error.what()}});
  } catch (const EditRefused& refusal) {
    write_json(json::object{{"error", refusal.what()}});
    return Exit::Rejected;
  }
  return Exit::BadUsage;
}

using Arguments = std::vector<std::string>;
using Query = std::function<json::value(const Session&, const Arguments&)>;

Command query_command(std::string name, std::string arguments, Query query) {
  return {std::move(name), std::move(arguments), proving_flags(),
          [query = std::move(query)](const Invocation& invocation) {
            return with_json_errors(
                [&] { write_json(query(session_of(invocation), invocation.arguments)); });
          }};
}

void edit_as_asked(const Invocation& invocation) {
  const std::string& path = invocation.arguments[0];
  const std::string edits_path = invocation.arguments.size() > 1 ? invocation.arguments[1] : "-";
  if (path == "-" && edits_path == "-") {
    throw UsageError("the module and the edits can't both be standard input; name a file for one");
  }
  const SourcePtr document = read_source(edits_path);
  if (document->text.size() > kMaxSourceBytes) {
    throw UsageError("the edits are longer than a module may be; send fewer at a time");
  }
  const std::vector<Edit> edits = read_edits(parse_json(document->text, document->name));
  const Session session{invocation.pipeline, {}};
  if (path == "-" || invocation.has("dry-run")) {
    write_stdout(edit_source(session, *read_source(path), edits).source->text);
  } else {
    write_json(edit_file(session, path, edits).summary);
  }
}

Exit run_edit(const Invocation& invocation) {
  return with_json_errors([&] { edit_as_asked(invocation); });
}

Exit run_simulate(const Invocation& invocation) {
  const Arguments& words = invocation.arguments;
  const Call call{
      words[1], {words.begin() + 2, words.end()}, {.count_cost = invocation.has("steps")}};
  return with_json_errors([&] { write_json(simulate(session_of(invocation), {words[0]}, call)); });
}

Exit run_cost(const Invocation& invocation) {
  bool is_found = false;
  const Exit exit = with_json_errors([&] {
    const json::object answer =
        propose_cost(session_of(invocation), {invocation.arguments[0]}, invocation.arguments[1]);
    is_found = !answer.at("bound").is_null();
    write_json(answer);
  });
  return exit == Exit::Success && !is_found ? Exit::Rejected : exit;
}

Exit run_items(const Invocation& invocation) {
  return with_json_errors([&] { write_json(items_json(*read_source(invocation.arguments[0]))); });
}

Exit run_manual(const Invocation& invocation) {
  const Subset subset = invocation.pipeline.subset();
  write_stdout(invocation.arguments.empty()
                   ? manual_text(subset, /*tools=*/true)
                   : code_text(invocation.arguments[0], spelling_for(subset)));
  return Exit::Success;
}

Exit run_serve(const Invocation& invocation) {
  serve(session_of(invocation));
  return Exit::Success;
}

}  // namespace

std::vector<Command> commands() {
  return {
      {"agent check", "FILE",
       proving_flags({effort_flag(),
                      item_flag(),
                      {"format", "FORMAT", "json (default), compact or sarif"},
                      {"max-chars", "N", "compact text of at most N characters"},
                      {"no-repairs", "", "don't try edits"}}),
       run_check},
      query_command("agent obligations", "FILE NAME",
                    [](const Session& session, const Arguments& words) {
                      return obligations(session, {words[0]}, words[1]);
                    }),
      query_command("agent explain", "CODE",
                    [](const Session& session, const Arguments& words) {
                      return explain(words[0], spelling_for(session.pipeline.subset()));
                    }),
      query_command("agent impact", "FILE CHANGED",
                    [](const Session& session, const Arguments& words) {
                      return impact(session, {words[0]}, {words[1]});
                    }),
      query_command("agent search", "FILE QUERY",
                    [](const Session& session, const Arguments& words) {
                      return search(session, {words[0]}, words[1]);
                    }),
      {"agent cost", "FILE NAME", proving_flags(), run_cost},
      {"agent simulate", "FILE NAME [ARG...]",
       proving_flags({{"steps", "", "add the count that a `cost` clause bounds"}}), run_simulate},
      {"agent items", "FILE", {}, run_items},
      {"agent edit",
       "FILE [EDITS]",
       {{"dry-run", "", "print the edited module, and leave the file as it is"}},
       run_edit},
      {"serve", "", proving_flags({effort_flag(), item_flag()}), run_serve},
      {"manual", "[CODE]", {}, run_manual},
  };
}

}  // namespace b17::agent
