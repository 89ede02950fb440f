"""Runs the benchmark's suites. Fails if an answer disagrees with its peer's; a missed ratio is only marked."""

import argparse
import importlib
import sys

from common import DATA, WORK

SUITES = ["speed", "width", "memory", "accuracy"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; all by default")
    suites = parser.parse_args().suites or SUITES
    if not set(suites) <= set(SUITES):
        parser.error(f"choose from {', '.join(SUITES)}")
    if suites != ["memory"] and not (DATA / "brainweb").exists():
        parser.error("the real data is missing: see docs/development.md")
    WORK.mkdir(parents=True, exist_ok=True)
    return int(sum(importlib.import_module(suite).main() or 0 for suite in suites) > 0)


if __name__ == "__main__":
    sys.exit(main())
