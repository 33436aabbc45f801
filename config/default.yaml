# The inner loop: B17-1, Z3, no shuffled seeds.
subset: 1
stages:
  - {use: parser, optional: true}
  - {use: checker, optional: true}
  - {use: goals, optional: true}
  - {use: settle, optional: true}
  - {use: smt-z3, as: z3, optional: true}
  - {use: verifier, optional: true}
  - {use: interp, optional: true}
  - {use: inputs, optional: true}
  - {use: backend-rust, optional: true}
  - {use: crosscheck-solvers, optional: true}
  - {use: crosscheck-backends, optional: true}
  - {use: agent, optional: true}
  - {use: spec, optional: true}
  - {use: signatures, optional: true}
  - {use: selftest, optional: true}
  - {use: project, optional: true}
  - {use: referee, optional: true}
  - {use: gym, optional: true}
