# The inner loop: B17-1, Z3, no shuffled seeds.
subset: 1
stages:
  - {use: parser}
  - {use: parser-infix}
  - {use: checker}
  - {use: lower}
  - {use: goals}
  - {use: settle}
  - {use: smt-z3, as: z3}
  - {use: verifier}
  - {use: interp}
  - {use: inputs}
  # The tools stay only while the stages that they need do, so a layer may remove those.
  - {use: recheck, optional: true}
  - {use: find-proofs, optional: true}
  - {use: lean, optional: true}
  - {use: backend-rust, optional: true}
  - {use: crosscheck-solvers, optional: true}
  - {use: crosscheck-backends, optional: true}
  - {use: agent, optional: true}
  - {use: lsp, optional: true}
  - {use: doc, optional: true}
  - {use: spec, optional: true}
  - {use: signatures, optional: true}
  - {use: selftest, optional: true}
  - {use: project, optional: true}
  - {use: referee, optional: true}
  - {use: gym, optional: true}
