#!/bin/sh
# Builds the site with a relay, and runs both on this computer alone until Ctrl-C.
set -eu
cd "$(dirname -- "$0")"
PATH="$PATH:/usr/sbin"
if ! command -v mosquitto >/dev/null; then
    echo "This needs Mosquitto. Install it with: sudo apt-get install mosquitto (on macOS: brew install mosquitto)" >&2
    exit 1
fi

site=$(mktemp -d)
mosquitto -c mosquitto.conf &
broker=$!
trap 'kill "$broker" 2>/dev/null; rm -r "$site"' EXIT
trap exit INT TERM
../../run site "$site" --relay ws://127.0.0.1:9001/mqtt >/dev/null
kill -0 "$broker" 2>/dev/null || exit 1 # It has said why it stopped.

echo "Open http://127.0.0.1:8052/ and press Play with family. Then open the link in a private window."
../../.venv/bin/python -m http.server --bind 127.0.0.1 --directory "$site" 8052
