"""Gets a judgement for each claim: from the cache, in this process, or from a pool."""

from collections.abc import Iterable
from functools import partial

from lecturekit.checker.verdicts import Judgement, Verdict
from lecturekit.notation.claims import Claim, Declarations
from lecturekit.pipeline.families import Printing, catalogue_with
from lecturekit.pipeline.pool import start_pool
from lecturekit.pipeline.settings import Settings

# Starting workers takes about as long as judging this many claims.
WORTH_A_POOL = 200


def judge_all(claims: Iterable[Claim], settings: Settings) -> dict[Claim, Judgement | str]:
    """A string in place of a judgement says how the checker itself failed."""
    cache, workers, own = settings.cache, settings.workers, settings.families
    cached = {c: cache.get("verdicts", (c, own), Judgement) for c in dict.fromkeys(claims)}
    missing = [claim for claim, judgement in cached.items() if judgement is None]
    if len(missing) < WORTH_A_POOL or workers == 1:
        fresh = [_judge(own, claim) for claim in missing]
    else:
        with start_pool(workers) as pool:
            fresh = list(pool.map(partial(_judge, own), missing, chunksize=25).result())
    results: dict[Claim, Judgement | str] = {c: known for c, known in cached.items() if known}
    for claim, result in zip(missing, fresh, strict=True):
        results[claim] = result
        # The checker's clock may be what left a claim undecided, and a time-out is never kept.
        if isinstance(result, Judgement) and result.verdict is not Verdict.UNDECIDED:
            cache.put("verdicts", (claim, own), result)
    return results


def contradiction_in(given: tuple[Declarations, ...], settings: Settings) -> str:
    """Why no values meet these declarations, or nothing."""
    key = (given, settings.families)
    if (found := settings.cache.get("contradictions", key, str)) is None:
        from lecturekit.checker import contradiction

        try:
            found = contradiction(given, catalogue_with(settings.families)) or ""
        except Exception as error:
            return _bug(error)
        settings.cache.put("contradictions", key, found)
    return found


def _judge(own: tuple[Printing, ...], claim: Claim) -> Judgement | str:
    from lecturekit.checker import judge

    try:
        return judge(claim, catalogue_with(own))
    except Exception as error:
        return _bug(error)


def _bug(error: Exception) -> str:
    return f"a bug in lecturekit's checker stopped it here: {type(error).__name__}: {error}"
