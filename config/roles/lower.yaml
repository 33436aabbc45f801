# The stage that a pipeline gets when it needs this role and names none. Pipelines that list their
# stages one by one were written before the role was, and must keep working.
use: lower
