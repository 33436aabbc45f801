#include "b17/plugin.hpp"

#include <memory>

#include "stages.hpp"

namespace b17::signatures {
namespace {

void install(Registry& registry) {
  registry.provide<Signatures>(std::make_shared<LedgerReader>(registry.options()));
  registry.provide<Signer>(std::make_shared<LedgerWriter>());
}

}  // namespace
}  // namespace b17::signatures

B17_PLUGIN(b17::signatures::install, .name = "signatures",
           .summary = "Records and checks who signed each spec or lemma, with SSH keys or without",
           .provides = "signatures signer", .options = "allowed_signers revoked_keys")
