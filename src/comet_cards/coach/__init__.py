"""The coach: hints, reviews and lessons. Importing its modules loads no Numba."""
