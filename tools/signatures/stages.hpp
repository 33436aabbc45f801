// The `signatures` and `signer` stages.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/roles/signatures.hpp"
#include "b17/kit/roles/signer.hpp"
#include "b17/options.hpp"
#include "ssh.hpp"

namespace b17::signatures {

class LedgerReader final : public Signatures {
 public:
  explicit LedgerReader(const Options& options)
      : allowed_signers_(options.path("allowed_signers")),
        revoked_keys_(options.path("revoked_keys")) {
    if (revoked_keys_ && !allowed_signers_) {
      options.fail("revoked_keys", "`revoked_keys` needs `allowed_signers` beside it");
    }
  }

  std::vector<SignatureStatus> status(
      const Module& module, const std::optional<std::string>& allowed_signers) const override;
  SignatureAudit audit(const Module& module,
                       const std::optional<std::string>& allowed_signers) const override;
  std::vector<SignatureStatus> status_of_used(
      const Module& module, const std::vector<const Item*>& specs,
      const std::optional<std::string>& allowed_signers) const override;

 private:
  // Null if any entry counts.
  std::unique_ptr<AllowedSigners> open_keys(const std::optional<std::string>& given) const;

  std::optional<std::string> allowed_signers_;
  std::optional<std::string> revoked_keys_;
};

class LedgerWriter final : public Signer {
 public:
  json::object sign(const Module& module, const Item& spec, const std::string& reviewer,
                    const std::optional<std::string>& key) const override;
};

}  // namespace b17::signatures
