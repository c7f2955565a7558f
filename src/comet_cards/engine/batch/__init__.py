"""Many rounds stepped at once, for learners. Importing this package, or its `layout`, loads no Numba."""
