"""Builds the static site. `./run site DIR` installs what this needs, and runs it."""
