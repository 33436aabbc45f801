# For `b17c crosscheck`: short runs of many programs, where optimising would take most of the time.
extends: default
stages:
  - {use: backend-rust, with: {optimize: false}}
