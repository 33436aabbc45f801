# The third subset, for `.b17` files too. A `.babel` file is B17-2 under any pipeline.
extends: default
subset: 2
