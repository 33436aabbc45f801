#include "command/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "b17/kit/roles/signatures.hpp"
#include "b17/kit/roles/signer.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "claims/vacuity.hpp"
#include "command/files.hpp"
#include "command/prose.hpp"
#include "examples/witness.hpp"
#include "mutation/mutants.hpp"
#include "review/destination.hpp"
#include "review/dossier.hpp"
#include "review/page.hpp"

namespace b17::spec {
namespace {

struct Answer {
  json::value data;
  std::string text;
  bool finding = false;
  std::string warnings;
  bool is_printed = false;  // already, as it was found
};
using Action = std::function<Answer(const Invocation&, const Modules&)>;

SolvingOptions solving_of(const Invocation& invocation) {
  if (invocation.has("cache") && invocation.has("no-cache")) {
    throw UsageError("give --cache or --no-cache, not both");
  }
  return {invocation.jobs, !invocation.has("no-cache"), invocation.text("cache")};
}

Subject named_subject(const Invocation& invocation, const Modules& modules) {
  const auto [module, spec] = find_spec(modules, invocation.arguments[1]);
  return {invocation.pipeline, module, *spec, solving_of(invocation)};
}

Answer show_vacuity(const Invocation& invocation, const Modules& modules) {
  Answer answer{json::array()};
  for (const Opened& opened : modules) {
    const ModulePtr& module = opened.module;
    for (const Item* item : module->own_items()) {
      const bool is_lemma = item->kind == Kind::Lemma && !invocation.has("no-lemmas");
      if (item->kind != Kind::Spec && !is_lemma) continue;
      Subject subject(invocation.pipeline, module, *item, solving_of(invocation));
      json::object report = vacuity(subject);
      report["module"] = module->name();
      answer.finding |= has_vacuity_finding(report);
      answer.text += vacuity_text(*item, report);
      answer.data.as_array().push_back(std::move(report));
    }
  }
  return answer;
}

Answer show_witness(const Invocation& invocation, const Modules& modules) {
  Subject subject = named_subject(invocation, modules);
  if (!subject.has_values()) {
    throw UsageError(
        fmt::format("`{}` takes or gives a handle, which has no value to show; use "
                    "`spec english`, `spec vacuity` or `spec mutants`",
                    subject.item().name));
  }
  const json::array entries = witness(subject);
  return {entries, witness_text(subject.item(), entries),
          std::ranges::any_of(entries, has_witness_finding)};
}

bool wants_text(const Invocation& invocation) {
  return invocation.choice("format", {"json", "text"}) == "text";
}

// Writes an array an entry at a time, in the bytes that it would have as a whole.
class JsonArrayStream {
 public:
  void add(const json::object& entry) {
    const std::string alone = pretty_json(json::array(1, entry), 1);
    write_stdout((is_open_ ? "," : "[") + alone.substr(1, alone.rfind('\n') - 1));
    is_open_ = true;
  }
  bool is_open() const { return is_open_; }
  void close() const { write_stdout(is_open_ ? "\n]\n" : "[]\n"); }

 private:
  bool is_open_ = false;
};

Answer show_mutants(const Invocation& invocation, const Modules& modules) {
  Subject subject = named_subject(invocation, modules);
  const bool as_text = wants_text(invocation);
  JsonArrayStream stream;
  json::array entries;
  try {
    entries = mutants(subject, [&](const json::object& entry) {
      as_text ? write_stdout(mutant_text(subject.item(), entry)) : stream.add(entry);
    });
  } catch (const NoVerifiedDef& error) {
    throw BadFile(error.what());
  } catch (const Fault&) {
    if (stream.is_open()) stream.close();
    throw;
  }
  as_text ? write_stdout(mutants_summary(subject.item(), entries)) : stream.close();
  return {.finding = std::ranges::any_of(entries, is_differing_survivor), .is_printed = true};
}

Answer show_english(const Invocation& invocation, const Modules& modules,
                    const std::optional<Model>& model) {
  Answer answer{json::array()};
  std::vector<std::string> texts;
  const auto add = [&](const Module& module, const Item* only) {
    json::object said = paraphrase(module, only, model);
    said["module"] = module.name();
    answer.finding |= !said.at("error").is_null() || !said.at("disagreements").as_array().empty();
    texts.push_back(english_text(said));
    answer.data.as_array().push_back(std::move(said));
  };
  if (invocation.arguments.size() > 1) {
    const NamedItem named = find_spec_or_lemma(modules, invocation.arguments[1]);
    add(*named.module, named.item);
  } else {
    for (const Opened& opened : modules) add(*opened.module, nullptr);
  }
  if (texts.size() == 1) answer.data = json::value(answer.data.at(0));
  std::erase(texts, "");
  answer.text = join(texts, "\n");
  return answer;
}

Answer write_review(const Invocation& invocation, const Modules& modules) {
  const std::string path = invocation.text("html").value_or("");
  review::check_destination(path, modules);
  const review::Dossier dossier = review::compile_dossier(
      invocation.pipeline, modules,
      {.solving = solving_of(invocation),
       .allowed_signers = invocation.text("allowed-signers"),
       .is_brief = invocation.choice("effort", {"quick", "full"}) != "full"});
  write_atomically(path, review::page(invocation.arguments[0], dossier));
  return {review::overview(dossier),
          printable(fmt::format("wrote {}: {}\n", path, review::headline(dossier)))};
}

Answer sign(const Invocation& invocation, const Modules& modules) {
  const auto [module, item] = find_spec_or_lemma(modules, invocation.arguments[1]);
  const std::string& reviewer = invocation.arguments[2];
  return {invocation.pipeline.get<Signer>().sign(*module, *item, reviewer, invocation.text("key")),
          fmt::format("{} signed {} as {}\n", reviewer, item->name, item->spec_hash)};
}

Answer list_unsigned(const Invocation& invocation, const Modules& modules) {
  const Signatures& signatures = invocation.pipeline.get<Signatures>();
  Answer answer{json::array()};
  const auto add_unsigned = [&](std::string_view name, const std::string& why,
                                const std::vector<std::string>& changes) {
    answer.finding = true;
    answer.data.as_array().emplace_back(name);
    answer.text += printable(fmt::format("{}: UNSIGNED: {}\n", name, why));
    for (const std::string& change : changes) answer.text += printable("  " + change + "\n");
  };
  const std::optional<std::string> keys = invocation.text("allowed-signers");
  for (const Opened& opened : modules) {
    const SignatureAudit audit = signatures.audit(*opened.module, keys);
    std::vector<SignatureStatus> required = audit.required(opened.exports);
    std::ranges::move(signatures.status_of_used(*opened.module, opened.used_externs, keys),
                      std::back_inserter(required));
    for (const SignatureStatus& status : required) {
      if (status.warning) answer.warnings += print(*status.warning);
      if (status.is_signed) {
        answer.text += fmt::format("{}: {}\n", status.spec->name, status.detail);
      } else {
        add_unsigned(status.spec->name, status.detail, status.changes);
      }
    }
    for (const auto& [name, error] : audit.lost) {
      add_unsigned(name, error.message + "; " + error.help, error.notes);
    }
  }
  return answer;
}

Exit run(const Invocation& invocation, const Action& action) {
  const bool as_text = wants_text(invocation);
  const auto fail = [&](const char* message, Exit exit) {
    if (as_text) {
      fmt::print(stderr, "b17c: {}\n", message);
    } else {
      write_stdout(pretty_json(json::object{{"error", message}}, 1) + "\n");
    }
    return exit;
  };
  Answer answer;
  try {
    answer = action(invocation, open_modules(invocation.pipeline, invocation.arguments[0]));
  } catch (const BadFile& error) {
    return fail(error.what(), Exit::Rejected);
  } catch (const UsageError& error) {
    return fail(error.what(), Exit::BadUsage);
  }
  fmt::print(stderr, "{}", answer.warnings);
  if (!answer.is_printed) write_stdout(as_text ? answer.text : pretty_json(answer.data, 1) + "\n");
  return answer.finding ? Exit::Rejected : Exit::Success;
}

Command command(const std::string& word, std::string arguments, std::vector<Flag> flags,
                Action action) {
  flags.push_back({"format", "json|text", "JSON (the default), or text for a person"});
  return {"spec " + word, std::move(arguments), std::move(flags),
          [action = std::move(action)](const Invocation& call) { return run(call, action); }};
}

}  // namespace

std::vector<Command> commands(const std::optional<Model>& model) {
  const Flag cache{"cache", "DIR", "keep proofs in DIR (default .b17c/cache)"};
  const Flag no_cache{"no-cache", "", "neither read nor write the proof cache"};
  const Flag signers{"allowed-signers", "FILE", "count only signatures by these SSH keys"};
  const auto english = [model](const Invocation& invocation, const Modules& modules) {
    return show_english(invocation, modules, model);
  };
  return {
      command("vacuity", "FILE", {{"no-lemmas", "", "examine only the specs"}, cache, no_cache},
              show_vacuity),
      command("witness", "FILE NAME", {cache, no_cache}, show_witness),
      command("mutants", "FILE NAME", {cache, no_cache}, show_mutants),
      command("english", "FILE [NAME]", {}, english),
      command("review", "PATH",
              {{"html", "FILE", "write the page to FILE"},
               {"effort", "quick|full", "how hard to look for findings (default quick)"},
               signers,
               cache,
               no_cache},
              write_review),
      command("sign", "FILE NAME REVIEWER", {{"key", "FILE", "sign with this SSH key"}}, sign),
      command("unsigned", "FILE", {signers}, list_unsigned),
  };
}

}  // namespace b17::spec
