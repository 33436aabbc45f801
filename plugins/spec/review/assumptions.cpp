#include "review/assumptions.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "b17/kit/contracts.hpp"
#include "b17/kit/dependencies.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "review/listing.hpp"

namespace b17::spec::review {
namespace {

// The search stops at the libraries, whose insides are not the signer's concern.
std::vector<const Item*> items_behind(const Item& item) {
  std::vector<const Item*> reached = with_dependencies(
      {&item},
      [](const Item& from, const Item& /*mentioned*/) { return from.origin != Origin::Core; });
  reached.erase(reached.begin());
  return reached;
}

template <typename Test>
std::vector<std::string> names_of(const std::vector<const Item*>& items, Test test) {
  std::vector<std::string> names;
  for (const Item* item : items) {
    if (test(*item)) names.emplace_back(item->name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::vector<Remark> assumptions_of(const Item& item) {
  std::vector<Remark> found;
  const auto add_any = [&](const char* words, std::vector<std::string> code) {
    if (!code.empty()) found.push_back({words, std::move(code)});
  };
  if (item.is_extern) found.push_back({"The host implements it, so nothing proves any of it."});
  if (lacks_def(item)) found.push_back({"It has no code yet, so nothing is known to meet it."});
  if (item.kind == Kind::Lemma)
    found.push_back({"Its proof, which this page does not check. Only b17c verify does."});
  if (item.effects.panic && item.panic_condition) {
    add_any("It may panic instead of returning, where:", {show(item.panic_condition)});
  } else if (item.effects.panic) {
    found.push_back({"It may panic instead of returning, on any input."});
  }
  if (item.effects.diverge)
    found.push_back({"It may run forever. What it ensures holds only if it returns."});
  const std::vector<const Item*> externs = externs_reached({&item});
  for (const Item* other : externs) {
    if (other == &item || other->is_std()) continue;
    add_any(other->kind == Kind::Data
                ? "The host supplies this type:"
                : "The host must keep this contract, which needs a signature of its own:",
            {join(listing_of(*other, item.declaration.tree().spelling()), " ")});
  }
  add_any("The host must keep the contracts of these externs of the standard library:",
          names_of(externs, [](const Item& other) { return other.is_std(); }));
  const std::vector<const Item*> behind = items_behind(item);
  add_any("It rests on these specs, which have no code yet:", names_of(behind, lacks_def));
  if (item.kind != Kind::Lemma) {
    add_any(
        "Its contract applies these specs. The examples use their present code, but the signature "
        "covers only their contracts:",
        names_of(definitions_behind(item), [](const Item& other) {
          return other.kind == Kind::Spec && other.def && !other.is_std();
        }));
  }
  add_any("It rests on these specs and lemmas of other modules:",
          names_of(behind, [](const Item& other) {
            return other.origin == Origin::Used && !other.is_extern &&
                   is_one_of(other.kind, Kind::Spec, Kind::Lemma);
          }));
  add_any(
      "It rests on these parts of the standard library, which is proved before it is installed:",
      names_of(behind, [](const Item& other) { return other.is_std() && !other.is_extern; }));
  return found;
}

}  // namespace b17::spec::review
