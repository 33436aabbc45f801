#include "laws/claim.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "runs/harness.hpp"

namespace b17::referee {
namespace {

constexpr std::string_view kLawIsFalse = "law-false";
constexpr std::string_view kLawsContradict = "laws-contradict";
constexpr std::size_t kMostLaws = 8;

std::string text_of(const json::value& value, std::string_view what) {
  if (!value.is_string()) throw UsageError(fmt::format("{} must be a string", what));
  return std::string(value.get_string());
}

std::vector<std::string> input_of(const json::value& input, const Item& law) {
  if (!input.is_array() || input.get_array().size() != law.parameters.size()) {
    throw UsageError(fmt::format("the `input` of `{}` must be a list of {}", law.name,
                                 count_of(law.parameters.size(), "argument")));
  }
  std::vector<std::string> texts;
  for (const json::value& argument : input.get_array()) {
    texts.push_back(text_of(argument, "each argument in `input`"));
  }
  return texts;
}

// From `{law, input?, spec_hash?}`, or the name alone.
LawClaim::Law read_law(const Task& task, const json::value& entry) {
  const json::object fields = entry.is_object() ? entry.get_object() : json::object{{"law", entry}};
  const json::value* name = fields.if_contains("law");
  if (name == nullptr) throw UsageError("the challenge must name a `law`");
  LawClaim::Law law{&lemma_called(task.laws(), text_of(*name, "`law`"))};
  const json::value* hash = fields.if_contains("spec_hash");
  if (hash != nullptr && text_of(*hash, "`spec_hash`") != law.item->spec_hash) {
    throw UsageError(
        fmt::format("the challenge is about another statement of `{}`, whose hash is {}",
                    law.item->name, law.item->spec_hash));
  }
  if (const json::value* input = fields.if_contains("input"); input && !input->is_null()) {
    law.input = input_of(*input, *law.item);
  } else if (law.item->parameters.empty()) {
    law.input.emplace();
  }
  return law;
}

}  // namespace

bool is_about_laws(const json::value& challenge) {
  const json::value* kind =
      challenge.is_object() ? challenge.get_object().if_contains("kind") : nullptr;
  return kind != nullptr && kind->is_string() &&
         is_one_of(std::string_view(kind->get_string()), kLawIsFalse, kLawsContradict);
}

LawClaim read_law_claim(const Task& task, const json::object& challenge) {
  if (const json::value* version = challenge.if_contains("version"); version && *version != 1) {
    throw UsageError("this b17c reads only challenges of `version` 1");
  }
  LawClaim claim{.kind = text_of(challenge.at("kind"), "`kind`")};
  if (const json::value* proof = challenge.if_contains("proof"); proof && !proof->is_null()) {
    claim.proof = text_of(*proof, "`proof`");
  }
  if (claim.kind == kLawIsFalse) {
    claim.laws.push_back(read_law(task, challenge));
    return claim;
  }
  const json::value* laws = challenge.if_contains("laws");
  const std::size_t count = laws != nullptr && laws->is_array() ? laws->get_array().size() : 0;
  if (count < 2 || count > kMostLaws) {
    throw UsageError(fmt::format(
        "`laws` must be a list of 2 to {} entries, each a name or {{law, input}}", kMostLaws));
  }
  for (const json::value& entry : laws->get_array()) claim.laws.push_back(read_law(task, entry));
  return claim;
}

const Item& lemma_called(const std::vector<const Item*>& lemmas, const std::string& name) {
  std::vector<const Item*> found;
  std::ranges::copy_if(lemmas, std::back_inserter(found), [&](const Item* lemma) {
    return is_one_of(name, lemma->name, lemma->short_name,
                     fmt::format("{}.{}", lemma->module, lemma->short_name));
  });
  if (found.size() == 1) return *found.front();
  if (!found.empty()) {
    throw UsageError(fmt::format("several modules have a lemma `{}`; write it as in `{}`", name,
                                 found.front()->name));
  }
  std::vector<std::string_view> names;
  std::ranges::transform(lemmas, std::back_inserter(names), &Item::name);
  const std::optional<std::string> nearest = nearest_name(name, names);
  throw UsageError(fmt::format("there is no lemma `{}`{}", brief(name),
                               nearest ? fmt::format("; did you mean `{}`?", *nearest) : ""));
}

}  // namespace b17::referee
