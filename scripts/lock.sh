#!/bin/sh
# Rewrites the lock files from pyproject.toml, and checks them. Needs uv. Pass --upgrade to move to newer versions.
set -eu
cd "$(dirname "$0")/.."
compile="uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate"
$compile "$@" pyproject.toml --output-file requirements/run.txt
$compile "$@" pyproject.toml --all-extras --group dev --constraints requirements/run.txt \
    --output-file requirements/test.txt
$compile --group site --constraints requirements/test.txt --output-file requirements/site.txt

# What runs inside the browser: the same libraries, and the first NumPy that has a wheel for Pyodide.
{
    grep -E '^(annotated-types|cachetools|chardet|polib|pydantic|pydantic-core|typing-extensions|typing-inspection)==' requirements/run.txt
    echo numpy==2.6.0rc1
} >requirements/browser.txt

sh scripts/check_wheels.sh
