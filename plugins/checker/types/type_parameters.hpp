// The type parameters of data types and of generic items.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "context.hpp"

namespace b17::checker {

// In the order of Bound.
inline constexpr auto kBoundNames =
    std::to_array<std::pair<std::string_view, Bound>>({{"Copy", Bound::Copy},
                                                       {"Clone", Bound::Clone},
                                                       {"Eq", Bound::Eq},
                                                       {"Ord", Bound::Ord},
                                                       {"Hash", Bound::Hash}});

// Those that an item declares, each a view::TypeParameter.
Terms type_parameters_of(Term declaration);
// Fills in the name, the parameters and the bounds of Item::data.
void declare_type_parameters(Context& context, Item& item);

bool is_forbidden_parameter(Term name, const DataType& owner);
// Whether the arguments of `type` are the parameters of `owner`, in order.
bool passes_own_parameters(Type type, const DataType& owner);

}  // namespace b17::checker
