#!/bin/sh
# Rewrites the lock files from pyproject.toml. Needs uv. Pass --upgrade to move to newer versions.
set -eu
cd "$(dirname "$0")/.."
compile="uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml"
$compile "$@" --output-file requirements/run.txt
$compile "$@" --all-extras --group dev --constraints requirements/run.txt --output-file requirements/test.txt
