import argparse
import sys
from pathlib import Path

from scripts.static_site.build import build
from scripts.static_site.relays import parse_relay
from scripts.static_site.tools import BuildError

parser = argparse.ArgumentParser("./run site", description="Build Comet as static files, to play with no server.")
parser.add_argument(
    "folder", metavar="DIR", type=Path, help="a new or empty folder, or one that holds an earlier build"
)
parser.add_argument(
    "--relay",
    metavar="URL",
    action="append",
    default=[],
    help="an MQTT broker for playing together, as wss://[USER:PASSWORD@]HOST[:PORT]/PATH; may be repeated",
)
arguments = parser.parse_args()
folder = arguments.folder
try:
    build(folder, [parse_relay(url) for url in arguments.relay])
except (BuildError, OSError) as error:
    sys.exit(f"run: the site could not be built: {error}")
print(f"The site is in {folder}. Put it on any host that has https, or try it on this computer:")
print(f"  python3 -m http.server --bind 127.0.0.1 --directory '{folder}'")
