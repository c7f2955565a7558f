#!/bin/sh
# What `./run test` runs, inside the project's environment. With arguments, it runs only pytest on them.
# With `quick` before them, it runs Ruff and the tests that need no browser and are not marked slow.
set -eu

compile_kernels() {
    python -c 'from comet_cards.engine.rehearsal import rehearse; rehearse()'
}

if [ "${1:-}" = quick ]; then
    shift
    ruff check
    ruff format --check
    compile_kernels # Or else each worker would.
    exec pytest -q --numprocesses=auto --maxprocesses=4 --dist=loadfile --ignore=tests/browser -m "not slow" "$@"
fi

# Makes sure that one of the programs $2... is on PATH, by installing the Debian package $1 where it may.
find_or_install() {
    package=$1
    shift
    for program; do command -v "$program" >/dev/null && return; done
    [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || return 1
    echo "Installing $package."
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$package" >/dev/null
}

missing() {
    echo "The tests need $1. Install it with: $2" >&2
    exit 1
}

# The kernels compile and the site builds beside the installers and linters, so that no test waits for them.
if [ $# -eq 0 ]; then
    compile_kernels &
    compiling=$!
    (site=$(mktemp -d) && python -m scripts.static_site "$site" >/dev/null && rm -r "$site") &
    building=$!
fi

PATH="$PATH:/usr/sbin"
find_or_install chromium chromium chromium-browser google-chrome ||
    playwright install chromium ||
    missing Chromium "sudo apt-get install chromium"
find_or_install chromium-headless-shell chromium-headless-shell || true # Without it, the tests are only slower.
find_or_install nginx-light nginx ||
    missing nginx "sudo apt-get install nginx-light (on macOS: brew install nginx)"
find_or_install mosquitto mosquitto || missing Mosquitto "sudo apt-get install mosquitto"
find_or_install iproute2 ip || missing "Linux, with ip" "sudo apt-get install iproute2"
find_or_install util-linux unshare || missing "Linux, with unshare" "sudo apt-get install util-linux"

[ $# -eq 0 ] || exec pytest "$@"

ruff check
ruff format --check
mypy
npx prettier --log-level warn --check src/comet_cards/pages
python scripts/browser_types.py
npx tsc
npx tsc --project src/comet_cards/pages/js/offline/workers
lint-imports --no-cache
wait $compiling
wait $building
# Browser tests spend much of their time waiting, so three workers beat two even on two cores. They
# are also the longest, so they are handed out in their own early order, and not after the files with more tests.
exec pytest -q --numprocesses=3 --dist=loadfile --no-loadscope-reorder
