# The stages under the fuzzer. An argument may use little memory, so that a run stays small.
subset: 1
stages:
  - {use: parser}
  - {use: parser-infix}
  - {use: checker}
  - {use: goals}
  - {use: settle}
  - {use: interp, with: {memory_mb: 16}}
  - {use: smt-z3, as: z3}
  - {use: recheck}
