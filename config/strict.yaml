# For a release: two solvers that must not contradict each other, under 10 shuffled seeds.
extends: cross
stages:
  - {use: verifier, with: {seeds: 10}}
