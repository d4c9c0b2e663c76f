"""The long fault run: `python -m tests.faults --faults 100 --seed 1`. It needs Linux."""

import argparse
import shutil
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from tests.faults.faults import FAULTS
from tests.faults.run import inject


def arguments():
    names = sorted({fault.__name__ for faults in FAULTS.values() for fault in faults})
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=100, help="how many, over both set-ups")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--setup", choices=FAULTS, help="only this set-up")
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="FAULT")
    parser.add_argument("--outage", type=float, default=10, help="the longest, in seconds")
    parser.add_argument(
        "--acknowledge-early",
        action="store_true",
        help="make the server acknowledge before it commits; the run must then fail",
    )
    return parser.parse_args()


def main():
    args = arguments()
    kinds = [
        (setup, fault)
        for setup, faults in FAULTS.items()
        for fault in faults
        if args.setup in (None, setup) and fault.__name__ in args.only
    ]
    # Whole shuffles, so that every kind comes up about equally often.
    chance, plan = Random(args.seed), []
    while kinds and len(plan) < args.faults:
        plan += chance.sample(kinds, len(kinds))[: args.faults - len(plan)]
    folder, outcomes = Path(tempfile.mkdtemp(prefix="lsgdm-faults-")), []
    interrupted = threading.Event()

    def run(setup):
        faults = [fault for where, fault in plan if where == setup]
        how = (args.seed, args.outage, args.acknowledge_early)
        for outcome in inject(folder / setup, setup, faults, *how):
            if interrupted.is_set():
                return
            outcomes.append(outcome)
            print(
                f"{len(outcomes):>4} {setup:<9}{outcome.fault:<30}{outcome.acknowledged:>3} answers"
                f"{outcome.recovery:>6.1f} s  {'; '.join(outcome.complaints) or 'passed'}",
                flush=True,
            )

    with ThreadPoolExecutor() as pool:
        try:
            list(pool.map(run, {setup for setup, _ in plan}))
        finally:
            interrupted.set()
    failed = sum(bool(outcome.complaints) for outcome in outcomes)
    print(
        f"{len(outcomes)} faults, {failed} failed: "
        f"{sum(o.lost for o in outcomes)} of {sum(o.acknowledged for o in outcomes)} acknowledged "
        f"answers lost, {sum(o.stuck for o in outcomes)} stuck rounds; the slowest recovery took "
        f"{max((o.recovery for o in outcomes), default=0):.1f} s"
    )
    if failed or not outcomes:
        sys.exit(f"The servers' logs and data are in {folder}")
    shutil.rmtree(folder)


main()
