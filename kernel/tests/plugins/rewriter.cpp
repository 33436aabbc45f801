// A rewriter that makes whatever change its options ask for, however wrong.
#include <memory>
#include <string>
#include <utility>

#include "b17/plugin.hpp"
#include "b17/stages/front.hpp"

namespace {

class Replacer : public b17::Rewriter {
 public:
  explicit Replacer(const b17::Options& options)
      : from_(options.text("from").value_or("")), to_(options.text("to").value_or("")) {}

  b17::Rewritten rewrite(const b17::ModulePtr& module) override {
    std::string text = module->source()->text;
    const std::size_t at = text.find(from_);
    if (at == std::string::npos) return {};
    return {text.replace(at, from_.size(), to_)};
  }

 private:
  std::string from_;
  std::string to_;
};

void install(b17::Registry& registry) {
  registry.provide<b17::Rewriter>(std::make_shared<Replacer>(registry.options()));
}

}  // namespace

B17_PLUGIN(install, .name = "replacer", .summary = "For the kernel's tests", .provides = "rewriter",
           .needs = "checker", .options = "from to")
