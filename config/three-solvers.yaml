# `cross`, and the `z3` on PATH as a third opinion. On Debian 12 that is Z3 4.8.12.
extends: cross
stages:
  - use: smt-process
    as: z3-system
    with:
      command: z3
      dialect: z3
      # Z3 4.8.12's default arithmetic overruns its budget on nonlinear goals.
      preamble: (set-option :smt.arith.solver 2)
