#include "b17/kit/provenance.hpp"

#include "b17/subsets.hpp"
#include "b17/support/digest.hpp"

namespace b17 {
namespace {

std::string text_digest(const Tree& tree) { return sha256(canonical_text(tree.root())); }

bool is_core(const Item& item) { return item.origin == Origin::Core && !item.is_std(); }

// The core library has a file for each subset that adds to it.
std::string core_digest(const Module& module) {
  std::string texts;
  const Tree* last = nullptr;
  for (const Item& item : module.items()) {
    if (!is_core(item) || &item.declaration.tree() == last) continue;
    last = &item.declaration.tree();
    texts += canonical_text(last->root());
  }
  return sha256(texts);
}

}  // namespace

Report identify_program(const Module& module) {
  Report report{.module = std::string(module.name()),
                .input_sha256 = text_digest(module.tree()),
                .subset = std::string(describe(module.subset()).name),
                .core_sha256 = core_digest(module)};
  for (const TreePtr& used : module.used_trees()) {
    report.uses.push_back({.module = module_path(*used), .input_sha256 = text_digest(*used)});
  }
  for (const TreePtr& used : module.std_trees()) {
    report.library.push_back(
        {.module = module_path(*used), .input_sha256 = sha256(used->source()->text)});
  }
  return report;
}

std::string prelude_digest(const GoalGenerator& generator, const Module& module) {
  std::string prelude;
  for (const AxiomProbe& probe : generator.axiom_probes()) prelude += smt::encode(probe.query);
  for (const Item& item : module.items()) {
    if (is_core(item)) prelude += item.spec_hash;
  }
  return sha256(prelude);
}

}  // namespace b17
