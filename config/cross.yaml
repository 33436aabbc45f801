# A second opinion: Z3 and cvc5 both see every goal, and a proof against a model is disputed.
extends: default
stages:
  - {use: smt-cvc5, as: cvc5}
  - {use: verifier, with: {policy: agree}}
