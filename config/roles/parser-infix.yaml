# The stage that a pipeline gets when it needs this role and names none. It is loaded only when a
# source in infix notation is met.
use: parser-infix
