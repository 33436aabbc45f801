#include <b17/plugin.hpp>
#include <b17/stages/front.hpp>

struct Vague : b17::Rewriter {
  b17::Rewritten rewrite(const b17::ModulePtr& module) override {
    b17::Rewritten result;  // set result.text to change the module
    for (const b17::Item* item : module->own_items()) {
      if (item->kind != b17::Kind::Spec || !item->postconditions.empty()) continue;
      auto warning = b17::diagnostic_at(item->declaration, "W-VAGUE", "this promises nothing");
      warning.severity = b17::Severity::Warning;
      result.diagnostics.push_back(warning);
    }
    return result;
  }
};

void install(b17::Registry& registry) { registry.provide(std::make_shared<Vague>()); }
B17_PLUGIN(install, .name = "vague", .summary = "Finds vague specs", .provides = "rewriter")
