#include "emit/heading.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "b17/support/text.hpp"
#include "emit/locals.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {
namespace {

std::vector<std::string> traits_of(Bounds bounds) {
  static constexpr std::array<std::pair<Bound, std::string_view>, 5> kTraits = {
      {{Bound::Copy, "Copy"},
       {Bound::Clone, "Clone"},
       {Bound::Eq, "Eq"},
       {Bound::Ord, "Ord"},
       {Bound::Hash, "rt::Hash"}}};
  std::vector<std::string> traits;
  for (const auto& [bound, name] : kTraits) {
    const bool is_implied = (bound == Bound::Clone && bounds.contains(Bound::Copy)) ||
                            (bound == Bound::Eq && bounds.contains(Bound::Ord));
    if (bounds.contains(bound) && !is_implied) traits.emplace_back(name);
  }
  return traits;
}

std::string parameter_type(const Layout& layout, const ir::Function& function,
                           const Variable& given) {
  const std::string type = layout.type(given.type);
  const bool is_slice = type.starts_with('&');
  if (std::ranges::count(function.loans, &given, &ir::Loan::entry) != 0)
    return "&mut " + type.substr(is_slice ? 1 : 0);
  return (given.holding == Holding::Borrowed && !is_slice ? "&" : "") + type;
}

}  // namespace

Heading heading_of(const Layout& layout, const ir::Function& function, bool vacates,
                   const std::unordered_set<Type>& shaped) {
  const Item& item = *function.instance.item;
  std::vector<std::string> generics = layout.of_function(item);
  for (std::size_t i = 0; i < generics.size(); ++i) {
    std::vector<std::string> traits = traits_of(item.data.bounds.at(i));
    if (layout.has_boxes()) traits.emplace_back("rt::Data");
    if (vacates) traits.emplace_back("rt::Vacant");
    if (shaped.contains(layout.module().types().parameter(item.data, i)))
      traits.emplace_back("guard::Shape");
    if (!traits.empty()) generics[i] += ": " + join(traits, " + ");
  }
  Heading heading{.generics = angled(generics)};
  const Locals locals(layout, function);
  for (const Variable* each : function.parameters) {
    heading.parameters.push_back(locals.parameter_name(*each) + ": " +
                                 parameter_type(layout, function, *each));
  }
  std::vector<std::string> results;
  if (item.is_pure) results.push_back(layout.type(item.result_type));
  for (const Variable* each : function.results) {
    if (!item.is_pure && !each->ghost) results.push_back(layout.type(each->type));
  }
  heading.result = layout.tuple_type(results);
  return heading;
}

}  // namespace b17::backend_rust
