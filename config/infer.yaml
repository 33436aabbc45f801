# Experimental: guesses the simple invariants that a failing loop lacks, and offers them as edits.
extends: default
stages:
  - {use: infer-invariants}
