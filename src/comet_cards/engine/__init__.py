"""The compiled part. Importing this package loads no Numba: the modules that compile do."""
