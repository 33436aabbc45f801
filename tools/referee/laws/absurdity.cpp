#include "laws/absurdity.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/variants.hpp"
#include "b17/support/text.hpp"

namespace b17::referee {
namespace {

constexpr std::string_view kGiveProof = "name a lemma of your own as the `proof`";

class AbsurdityBuilder {
 public:
  explicit AbsurdityBuilder(const Module& module) : module_(module), name_(probe_name(module)) {}

  void call(const LawInstance& instance) {
    const Item& law = *instance.law;
    build::Nodes bindings;
    build::Nodes arguments;
    for (const Type type : run_types(module_, law, law.parameters)) {
      const std::string name = fmt::format("{}{}", name_, variables_++);
      bindings.push_back(build::binding(name, build::owned_type(type)));
      arguments.push_back(build::variable(name));
      if (!instance.arguments) continue;
      const Value& value = instance.arguments->at(arguments.size() - 1);
      if (!pin_value(module_, arguments.back(), type, value, contract_.preconditions)) {
        throw UsageError("the `input` is too large to reason about; give a smaller one");
      }
    }
    build::Node call = build::call(law.written_name, std::move(arguments));
    if (instance.arguments) {
      contract_.parameters.insert(contract_.parameters.end(), bindings.begin(), bindings.end());
    } else {
      call = build::binary(Kind::ForallStmt, build::Node::list(Kind::List, bindings), call);
    }
    body_.push_back(std::move(call));
  }

  Absurdity finish(Pipeline& pipeline) && {
    const Term root = module_.tree().root();
    const build::Node lemma = build::lemma(name_, std::move(contract_), std::move(body_));
    build::Nodes items = uses_of_linked_module();
    items.push_back(lemma);
    const Checked checked =
        check_built(pipeline, module_, build::inserted(build::copy(root), root.size(), items));
    if (!checked.module) {
      throw UsageError(fmt::format("the referee can't call the laws itself ({}); {}",
                                   checked.diagnostics.front().message, kGiveProof));
    }
    return {checked.module, checked.module->find(name_)};
  }

 private:
  // The module that joins a project's has no items and no `use` lines.
  build::Nodes uses_of_linked_module() const {
    build::Nodes uses;
    if (!module_.own_items().empty()) return uses;
    std::set<std::string_view> paths;
    for (const Item& item : module_.items()) {
      const bool has_path = !item.module.empty() && item.name != item.short_name;
      if (!has_path || !paths.insert(item.module).second) continue;
      build::Nodes names;
      for (std::string& name : split(item.module, '.'))
        names.push_back(build::Node::atom(Kind::Name, std::move(name)));
      uses.push_back(build::unary(Kind::Use, build::Node::list(Kind::List, std::move(names))));
    }
    return uses;
  }

  const Module& module_;
  std::string name_;
  std::size_t variables_ = 0;
  build::Contract contract_{.postconditions = {build::boolean(false)}};
  build::Nodes body_;
};

}  // namespace

Absurdity state_absurdity(Pipeline& pipeline, const Module& module,
                          const std::vector<LawInstance>& instances) {
  AbsurdityBuilder builder(module);
  for (const LawInstance& instance : instances) builder.call(instance);
  return std::move(builder).finish(pipeline);
}

}  // namespace b17::referee
