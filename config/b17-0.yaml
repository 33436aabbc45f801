# The first subset of the language alone: a B17-1 form is an error.
extends: default
subset: 0
