#!/bin/sh
# Checks that the lock, and the package without it, install from wheels alone on each kind of machine. Needs uv.
set -eu
cd "$(dirname "$0")/.."
status=0

check() {
    platform=$1
    shift
    for python; do
        for wanted in requirements/run.txt pyproject.toml; do
            uv pip compile --quiet --only-binary :all: --python-platform "$platform" --python-version "$python" \
                "$wanted" >/dev/null && verdict=wheels || verdict=FAILED status=1
            echo "$verdict: $wanted on $platform with Python $python"
        done
    done
}

check x86_64-apple-darwin 3.11 3.12 3.13 # No Numba for Intel Macs runs on Python 3.14.
for platform in aarch64-apple-darwin x86_64-pc-windows-msvc aarch64-manylinux_2_28 x86_64-manylinux_2_28; do
    check $platform 3.11 3.12 3.13 3.14
done
exit $status
