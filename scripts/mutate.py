"""Plants single slips in the book's LaTeX, and counts those refuted. Run it with .venv's Python."""

import argparse
import sys

from environment import ROOT
from mutation import campaign, summary

from lecturekit.pipeline.selection import within_project
from lecturekit.publish.plugin import Project

TARGET = 0.95
AUDIT_EVERY = 10


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=positive, default=2000, help="how many slips to plant")
    parser.add_argument("--seed", type=int, default=0, help="chooses the slips")
    parser.add_argument("--list", action="store_true", help="show every slip that is not refuted")
    options = parser.parse_args()

    project = Project(ROOT / "mkdocs.yml")
    report = within_project([ROOT / "docs"], project.settings, project.pages).report
    claims = campaign.confirmed_claims(report.findings)
    possible, unread = campaign.every_mutant(claims)
    print(f"{len(claims)} confirmed links allow {len(possible)} slips", flush=True)
    for place in unread:
        print(f"{place}, so no slip is planted there")
    if not (mutants := campaign.choose(possible, options.count, options.seed)):
        sys.exit("There is no confirmed link to plant a slip in; run lecturekit check.")

    trials = []
    audited = [number % AUDIT_EVERY == 0 for number in range(len(mutants))]
    with project.settings.pool as pool:
        pairs = zip(mutants, audited, strict=True)
        for task in [pool.submit(campaign.try_mutant, *pair) for pair in pairs]:
            trial = task.result()
            trials.append(trial)
            if trial.is_fault or (options.list and (trial.outcome != "refuted" or trial.is_true)):
                print(summary.described(trial), flush=True)
    print(summary.table(trials), summary.oracle_tally(trials), sep="\n\n")
    if faults := sum(trial.is_fault for trial in trials):
        sys.exit(f"Failed: {faults} of the slips are faults.")
    if summary.refuted_share(trials) < TARGET:
        sys.exit(f"Failed: under {TARGET:.0%} of the slips are refuted.")


if __name__ == "__main__":
    main()
