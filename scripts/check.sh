#!/bin/sh
# What `./run test` runs, inside the project's environment. With arguments, it runs only pytest on them.
set -eu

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

PATH="$PATH:/usr/sbin"
find_or_install chromium chromium chromium-browser google-chrome ||
    playwright install chromium ||
    missing Chromium "sudo apt-get install chromium"
find_or_install nginx-light nginx ||
    missing nginx "sudo apt-get install nginx-light (on macOS: brew install nginx)"
if ! cmp -s package-lock.json node_modules/installed.json; then
    npm ci --silent --no-audit --no-fund
    cp package-lock.json node_modules/installed.json
fi

[ $# -eq 0 ] || exec pytest "$@"

ruff check
ruff format --check
mypy
npx prettier --log-level warn --check src/comet_cards/pages
python scripts/browser_types.py
npx tsc
lint-imports --no-cache
# Browser tests spend much of their time waiting, so three workers beat two even on two cores.
exec pytest -q --numprocesses=3 --dist=loadfile
