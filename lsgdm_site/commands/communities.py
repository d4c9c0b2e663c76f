"""`lsgdm communities`: the communities of a network, by three-way decisions."""

import argparse
import json
import sys

from decisions.formats.choices import Choices
from decisions.formats.edges import read_edges
from decisions.formats.text import read_bytes
from decisions.method.communities import METHODS, Communities, communities_of_edges
from decisions.words import listed, ngettext
from lsgdm_site.cli import one_line
from lsgdm_site.terminal.panel_options import asking

MOST_NAMES = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "edges", metavar="EDGES.csv", help="columns source, target and optionally weight"
    )
    parser.add_argument("--method", choices=METHODS, default="lsi-twd", help="default: lsi-twd")
    parser.add_argument(
        "--unrefined", action="store_true", help="stop at the best layer, as the source does"
    )
    parser.add_argument("--seed", type=int, default=0, help="for the refinement (default: 0)")
    parser.add_argument("--weight-column", metavar="N", help="the column of weights, or none")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    parser.add_argument("--encoding", metavar="NAME", help="such as cp1250")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    with asking():
        network = read_edges(read_bytes(args.edges), args.edges, Choices.from_text(vars(args)))
    found = communities_of_edges(
        network.nodes, network.edges, args.method, refine=not args.unrefined, seed=args.seed
    )
    for note in network.notes:
        print(one_line(note), file=sys.stderr)
    print(json.dumps(found.as_json()) if args.json else describe(found))


def describe(found: Communities) -> str:
    quality = (
        "undefined, as there is no edge" if found.modularity is None else f"{found.modularity:.4f}"
    )
    lines = [f"Communities: {len(found.communities)}", f"Modularity: {quality}", ""]
    groups = [(f"Community {number}", nodes) for number, nodes in enumerate(found.communities, 1)]
    for title, nodes in (*groups, ("Bridges", found.bridges)):
        size = ngettext("%(count)s node", "%(count)s nodes", len(nodes))
        names = listed(nodes, most=MOST_NAMES)
        lines.append(f"{title} ({size}): {names}" if nodes else "No bridges")
    if max(len(found.bridges), len(found.communities[0])) > MOST_NAMES:
        lines.append("--json lists every node.")
    return "\n".join(map(one_line, lines))
