# cvc5 alone: no goal is settled by rule or sent to Z3.
extends: default
remove: [settle, z3]
stages:
  - {use: smt-cvc5, as: cvc5}
