#include "typing/generics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/support/graph.hpp"
#include "b17/views.hpp"
#include "types/type_parameters.hpp"
#include "typing/typing.hpp"

namespace b17::checker {
namespace {

// Each step of growth may double the number of instances that later stages make.
constexpr std::size_t kMostGrowth = 12;

// The type parameters that a type holds, each once. Types share their parts.
std::vector<Type> parameters_in(Type type) {
  std::vector<Type> found;
  std::unordered_set<Type> seen = {type};
  for (std::vector<Type> pending = {type}; !pending.empty();) {
    const Type next = pending.back();
    pending.pop_back();
    if (next.kind() == TypeKind::Parameter) found.push_back(next);
    for (const Type part : next.arguments()) {
      if (seen.insert(part).second) pending.push_back(part);
    }
  }
  return found;
}

Demands& demands_on(Context& context, Type parameter) {
  return context.facts.of(parameter.data()).demands[parameter.parameter_index()];
}

// A generic item or data type, named with type arguments.
struct Instantiation {
  Term site;
  const Item* target;
  std::vector<Type> arguments;
};

std::vector<Instantiation> instantiations_in(Context& context, const std::vector<Item*>& items) {
  std::vector<Instantiation> found;
  for (const Item* item : items) {
    for (const Reference& reference : references_of(context.module, *item)) {
      const Meaning& meaning = context.module.meaning(reference.site);
      const bool builds = reference.target->kind == Kind::Data &&
                          is_one_of(reference.site.kind(), Kind::Apply, Kind::AppliedType);
      const Type types = builds ? meaning.type : meaning.type_arguments;
      if (!types || types.arguments().size() != reference.target->data.parameters.size()) continue;
      if (!types.arguments().empty())
        found.push_back({reference.site, reference.target, types.arguments()});
    }
  }
  return found;
}

// An edge leads from a caller's type parameter to each of a callee's that it is passed in, and
// likewise from a data type's to those of its fields' types.
class ParameterGraph {
 public:
  ParameterGraph(Context& context, const std::vector<Instantiation>& uses) : context_(context) {
    for (const Instantiation& use : uses) {
      if (use.target->kind == Kind::Data && use.site.item().kind() != Kind::Data) continue;
      for (std::size_t i = 0; i < use.arguments.size(); ++i) {
        const std::size_t to = node(context.types.parameter(use.target->data, i));
        for (const Type from : parameters_in(use.arguments[i])) {
          const std::size_t source = node(from);
          edges_[source].push_back({to, from != use.arguments[i], use.site});
          successors_[source].push_back(to);
        }
      }
    }
  }

  // Passes demands back to callers, and refuses types that grow from call to call without end.
  void close() {
    std::vector<std::size_t> growth(parameters_.size());
    for (std::vector<std::size_t>& members : strong_components(successors_)) {
      std::ranges::sort(members);
      Demands demands;
      std::size_t most = 0;
      Term culprit;
      for (const std::size_t member : members) {
        add(demands, member);
        for (const Edge& edge : edges_[member]) {
          add(demands, edge.target);
          const bool cycles = edge.grows && std::ranges::binary_search(members, edge.target);
          most = std::max(most, growth[edge.target] + (edge.grows ? 1 : 0));
          if (!culprit && (cycles || most > kMostGrowth)) culprit = edge.site;
        }
      }
      if (culprit) report_growth(culprit);
      for (const std::size_t member : members) {
        demands_on(context_, parameters_[member]) = demands;
        growth[member] = culprit ? 0 : most;
      }
    }
  }

 private:
  struct Edge {
    std::size_t target;
    bool grows;
    Term site;
  };

  std::size_t node(Type parameter) {
    const auto [entry, added] = numbers_.emplace(parameter, parameters_.size());
    if (added) {
      parameters_.push_back(parameter);
      edges_.emplace_back();
      successors_.emplace_back();
    }
    return entry->second;
  }

  void add(Demands& demands, std::size_t node) {
    const Demands& more = demands_on(context_, parameters_[node]);
    demands = {demands.runtime || more.runtime, demands.bindable || more.bindable};
  }

  void report_growth(Term site) {
    if (!reported_.insert(site).second) return;
    if (site.kind() == Kind::AppliedType) {
      context_.reporter.error(
          site, kWrongType,
          fmt::format("the type arguments of {} keep growing from type to type",
                      quoted(site.head())),
          fmt::format("a chain of data types wraps a type parameter at most {} times",
                      kMostGrowth));
      return;
    }
    context_.reporter.error(
        site, kWrongType,
        fmt::format("the type arguments of {} keep growing from call to call",
                    quoted(view::Call(site).callee)),
        fmt::format("a recursive call passes type parameters on as they are, and a chain of other "
                    "calls wraps them at most {} times",
                    kMostGrowth));
  }

  Context& context_;
  std::unordered_map<Type, std::size_t> numbers_;
  std::vector<Type> parameters_;
  std::vector<std::vector<Edge>> edges_;
  std::vector<std::vector<std::size_t>> successors_;
  std::unordered_set<Term> reported_;
};

void check_instantiation(Context& context, const Instantiation& use, std::size_t index) {
  const DataType& generic = use.target->data;
  const Type type = use.arguments[index];
  const auto asker = [&] {
    return fmt::format("`{}` of `{}`", generic.parameters[index], generic.written_name);
  };
  const Demands demands = context.facts.of(generic).demands[index];
  if (demands.runtime && !context.facts.is_runtime(type)) {
    context.reporter.error(
        use.site, kGhostOnly,
        fmt::format("{} must be a runtime type, not {}", asker(), context.facts.quoted(type)),
        "pass values of runtime types, converting each `int` to a sized integer");
    return;
  }
  if (demands.bindable && !context.facts.is_bindable(type)) {
    context.reporter.error(use.site, kWrongType,
                           fmt::format("{} is quantified over, and no binder can range over {}",
                                       asker(), context.facts.quoted(type)),
                           "quantify over indexes there, or use a type with no handle, map, "
                           "multiset or recursion through a sequence");
    return;
  }
  if (generic.bounds.empty()) return;
  for (const auto& [name, bound] : kBoundNames) {
    // Asking for `Ord` mends the lack of `Eq` too.
    if (bound == Bound::Eq && generic.bounds[index].contains(Bound::Ord)) continue;
    if (generic.bounds[index].contains(bound) &&
        !check_bound(context, use.site, type, bound, asker))
      return;
  }
}

}  // namespace

bool check_bound(Context& context, Term at, Type type, Bound bound,
                 const std::function<std::string()>& asker) {
  if (context.facts.meets(type, bound)) return true;
  const std::string_view name = kBoundNames.at(static_cast<std::size_t>(bound)).first;
  Diagnostic& diagnostic = context.reporter.error(
      at, kWrongType,
      fmt::format("{} needs `{}`, which {} is not", asker(), name, context.facts.quoted(type)),
      bound == Bound::Copy
          ? "a vector or a recursive type moves: ask for `Clone` instead, and `clone` it"
          : "sets, maps and multisets have no order and no hash");
  if (context.facts.holds_handle(type)) {
    diagnostic.help = "a value that holds a handle of the host's can only be moved or borrowed";
    return false;
  }
  if (bound == Bound::Copy && type.kind() != TypeKind::Parameter) return false;
  for (const Type parameter : parameters_in(type)) {
    if (context.facts.meets(parameter, bound)) continue;
    const Term declared =
        type_parameters_of(parameter.data().declaration)[parameter.parameter_index()];
    const view::TypeParameter parts(declared);
    diagnostic.help = fmt::format("add the bound `{}` to {}, on {}", name, quoted(parts.name),
                                  line_of(declared, at));
    const Term last = parts.bounds.empty() ? parts.name : declared.back();
    std::string text =
        fmt::format("{}{} {}", last.written(), parts.bounds.empty() ? ":" : " +", name);
    if (!is_infix(at)) {
      text = parts.bounds.empty() ? fmt::format("({} {})", last.written(), name)
                                  : fmt::format("{} {}", last.written(), name);
    }
    diagnostic.suggestions.push_back(replacing(last, std::move(text)));
    break;
  }
  return false;
}

void note_demands(Context& context, Type type) {
  for (std::size_t i = 0; i < type.arguments().size(); ++i) {
    if (!context.facts.placement_of(type, i, {}).in_vector) {
      note_demands(context, type.arguments()[i]);
      continue;
    }
    for (const Type parameter : parameters_in(type.arguments()[i]))
      demands_on(context, parameter).runtime = true;
  }
}

void note_binder(Context& context, Type type) {
  for (const Type parameter : parameters_in(type)) demands_on(context, parameter).bindable = true;
}

void check_type_arguments(Context& context, const std::vector<Item*>& items) {
  const std::vector<Instantiation> uses = instantiations_in(context, items);
  for (const Instantiation& use : uses) {
    if (use.site.kind() != Kind::Apply || use.target->kind != Kind::Data) continue;
    for (std::size_t i = 0; i < use.arguments.size(); ++i) {
      if (!context.facts.of(use.target->data).parameters[i].in_vector) continue;
      for (const Type parameter : parameters_in(use.arguments[i]))
        demands_on(context, parameter).runtime = true;
    }
  }
  ParameterGraph(context, uses).close();
  for (const Instantiation& use : uses) {
    for (std::size_t i = 0; i < use.arguments.size(); ++i) check_instantiation(context, use, i);
  }
}

}  // namespace b17::checker
