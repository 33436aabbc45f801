#include "session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "b17/kit/formats.hpp"
#include "b17/support/text.hpp"
#include "hashes.hpp"
#include "notation.hpp"

namespace b17::agent {
namespace {

std::string with_first_error(const std::string& what, const Diagnostics& diagnostics) {
  const auto first = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  if (first == diagnostics.end()) return what;
  return fmt::format("{}: {} at {}: {}", what, first->code, first->node, first->message);
}

const std::string& name_of(const Input& input) {
  return input.source ? input.source->name : input.path;
}

}  // namespace

BadProgram::BadProgram(const std::string& what, Diagnostics diagnostics)
    : UsageError(with_first_error(what, diagnostics)), diagnostics_(std::move(diagnostics)) {}

std::vector<Target> Session::targets(const Input& input) const {
  if (input.source) return {Target{.source = input.source}};
  return find_targets(pipeline, {input.path});
}

ModulePtr Session::load(const Input& input) const {
  Checked checked = input.source ? check_target(pipeline, {.source = input.source})
                                 : check_path(pipeline, input.path);
  if (checked.module) return checked.module;
  throw BadProgram(name_of(input) + " fails tier 0", std::move(checked.diagnostics));
}

TreePtr Session::parse_items_for(const Module& module, const Input& input) const {
  Parsed parsed = pipeline.get<Parser>().parse(with_header(source_of(input)), module.subset());
  if (!parsed.tree) {
    throw BadProgram(name_of(input) + " does not parse", std::move(parsed.diagnostics));
  }
  // A project as a whole has no text of its own.
  if (parsed.tree->spelling() == module.tree().spelling() || module.own_items().empty()) {
    return parsed.tree;
  }
  throw UsageError(fmt::format("{} and {} are in two notations; convert one with `b17c fmt --to`",
                               name_of(input), module.source()->name));
}

Verification Session::verdicts(const ModulePtr& module, std::vector<const Item*> items) const {
  VerifyRequest request = proving;
  request.items = std::move(items);
  request.explain = false;
  return pipeline.get<Verifier>().verify(module, request);
}

void Session::stop_if_cancelled() const {
  if (proving.solving.cancel != nullptr && *proving.solving.cancel) throw Cancelled();
}

SourcePtr source_of(const Input& input) {
  return input.source ? input.source : read_source(input.path);
}

const Item& item_named(const Module& module, std::string_view name) {
  if (const Item* item = module.find(name)) return *item;
  std::vector<std::string_view> names;
  for (const Item* item : module.own_items()) {
    if (item->kind != Kind::Data) names.push_back(item->name);
  }
  throw UsageError(
      fmt::format("module {} has no {} `{}`{}", module.name(),
                  is_infix(*module.source()) ? "function or lemma" : "spec, lemma or ghost-fn",
                  shorten(name, 60), did_you_mean(name, names)));
}

std::string did_you_mean(std::string_view name, const std::vector<std::string_view>& candidates,
                         std::string_view otherwise) {
  const auto nearest = nearest_name(name, candidates);
  return nearest ? fmt::format("; did you mean `{}`?", *nearest) : std::string(otherwise);
}

json::array diagnostics_json(const Diagnostics& diagnostics) {
  ItemHashes hashes;
  json::array array;
  for (const Diagnostic& diagnostic : diagnostics) {
    json::object object = to_json(diagnostic);
    if (const ItemOutline* item = hashes.item_of(diagnostic)) {
      object["item"] = item->name;
      object["hash"] = item->hash;
    }
    array.push_back(std::move(object));
  }
  return array;
}

}  // namespace b17::agent
