#include "places.hpp"

#include <cstddef>

namespace b17::crosscheck_backends {
namespace {

constexpr int kTries = 6;
constexpr int kMaxSteps = 4;

bool step_into_data(Draft& draft, Place& place) {
  const DataType& data = place.type.data();
  const std::size_t index = draft.dice.below(data.constructors.size());
  const DataConstructor& constructor = data.constructors[index];
  if (constructor.fields.empty()) return false;
  const std::size_t field = draft.dice.below(constructor.fields.size());
  if (data.constructors.size() > 1) {
    place.guards.push_back(form("is", {std::string(constructor.name), place.text}));
  }
  place.text = form("field", {place.text, std::string(constructor.fields[field].name)});
  place.type = draft.prelude.parts(place.type, index)[field];
  return true;
}

bool step_inside(Draft& draft, Place& place) {
  if (place.type.is_sequence()) {
    const std::string index = guarded_index(draft, place);
    place.text = form("idx", {place.text, index});
    place.type = place.type.element();
    return true;
  }
  if (place.type.kind() == TypeKind::Tuple) {
    const std::size_t part = draft.dice.below(place.type.arguments().size());
    place.text = form("get", {place.text, std::to_string(part)});
    place.type = place.type.arguments()[part];
    return true;
  }
  return place.type.kind() == TypeKind::Data && step_into_data(draft, place);
}

}  // namespace

std::string guarded_index(Draft& draft, Place& sequence) {
  const std::string length = form("len", {sequence.text});
  std::string index = std::to_string(draft.dice.below(3));
  const Local* number = draft.pick([](const Local& local) { return local.type.is_integer(); });
  if (number != nullptr && draft.dice.chance(50)) {
    index = draft.dice.chance(60) ? number->name : form("%", {number->name, "3"});
    sequence.guards.push_back(form("<=", {"0", index}));
  } else if (draft.dice.chance(20)) {
    index = form("/", {length, "2"});
  }
  sequence.guards.push_back(form("<", {index, length}));
  return index;
}

std::optional<Place> find_place(Draft& draft, bool to_write,
                                const std::function<bool(Type)>& wanted) {
  for (int tries = 0; tries < kTries; ++tries) {
    Local* root = draft.pick([&](const Local& local) { return local.is_mutable || !to_write; });
    if (root == nullptr) break;
    Place place{.text = root->name, .type = root->type, .root = root};
    std::optional<Place> found;
    for (int steps = 0; steps <= kMaxSteps; ++steps) {
      if (wanted(place.type)) found = place;
      if ((found && draft.dice.chance(50)) || !step_inside(draft, place)) break;
    }
    if (found) return found;
  }
  return std::nullopt;
}

}  // namespace b17::crosscheck_backends
