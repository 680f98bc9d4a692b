"""A run's trials as a Markdown table, and one trial as a few lines."""

from collections import Counter
from collections.abc import Sequence

from mutation.campaign import Trial, statement_of
from mutation.slips import KINDS

_COLUMNS = ("Kind", "Planted", "Refuted", "Accepted, still true", "Unsettled", "Faults", "Share")


def refuted_share(trials: Sequence[Trial]) -> float:
    return sum(trial.outcome == "refuted" for trial in trials) / len(trials)


def table(trials: Sequence[Trial]) -> str:
    groups = {kind: [each for each in trials if each.mutant.kind == kind] for kind in KINDS}
    rows = [_COLUMNS, ["---"] * len(_COLUMNS)]
    for name, group in {**groups, "all": trials}.items():
        counts = Counter("fault" if trial.is_fault else trial.outcome for trial in group)
        refuted, accepted, faults = (counts.pop(key, 0) for key in ("refuted", "accepted", "fault"))
        share = f"{refuted_share(group):.1%}" if group else ""
        rows.append((name, len(group), refuted, accepted, counts.total(), faults, share))
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)


def oracle_tally(trials: Sequence[Trial]) -> str:
    lines = []
    for outcome in sorted({trial.outcome for trial in trials}):
        asked = Counter(t.opinion.holds for t in trials if t.outcome == outcome and t.opinion)
        if asked:
            lines.append(
                f"{outcome}: the oracle was asked about {asked.total()}, and finds "
                f"{asked[True]} true and {asked[False]} false"
            )
    return "\n".join(lines)


def described(trial: Trial) -> str:
    mutant = trial.mutant
    lines = [
        f"{mutant.place}: {'FAULT: ' * trial.is_fault}a slip of {mutant.kind} is {trial.outcome}",
        f"book    {mutant.original}",
        f"mutant  {statement_of(mutant.claim)}",
        f"checker {trial.reason}",
    ]
    if trial.opinion:
        answer = {True: "true", False: "false", None: "can't tell"}[trial.opinion.holds]
        lines.append(f"oracle  {answer}: {trial.opinion.evidence}")
    return "\n    ".join(lines)
