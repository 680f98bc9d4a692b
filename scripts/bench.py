"""Times lecturekit, against its peers and on the book. Run it with .venv's Python."""

import argparse
import os
from pathlib import Path

from benchmark import book, explorers, race
from benchmark.builders import PEERS
from environment import ROOT

PARTS = {
    "peers": lambda options: race.race(options.peers, options.repeats),
    "scaling": lambda options: race.scaling(options.peers, options.repeats),
    "book": lambda options: book.builds(options.repeats),
    "preview": lambda options: book.preview(options.repeats),
    "links": lambda _: book.links(),
    "explorers": lambda _: explorers.redraws(ROOT / "site"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; or all")
    parser.add_argument("--repeats", type=int, default=3, help="times are medians of this many")
    parser.add_argument("--peers", type=Path, default=ROOT / ".cache/peers", help="their folder")
    parser.add_argument("--install", action="store_true", help="first install the missing peers")
    options = parser.parse_args()
    if options.repeats < 1 or not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}, and there is at least one repeat")
    options.peers = options.peers.resolve()
    for peer in PEERS:
        if options.install and not peer.is_installed(options.peers):
            peer.install(options.peers)
    for part in options.parts or PARTS:
        print(f"\n{part}, on {os.cpu_count()} cores", flush=True)
        PARTS[part](options)


if __name__ == "__main__":
    main()
