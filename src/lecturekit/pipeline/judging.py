"""Gets a judgement for each claim: from the cache, in this process, or from a pool."""

from collections.abc import Iterable

from lecturekit.checker.verdicts import Judgement, Verdict
from lecturekit.distributions.catalogue import CATALOGUE
from lecturekit.notation.claims import Claim
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.pool import start_pool

# Starting workers takes about as long as judging this many claims.
WORTH_A_POOL = 200


def judge_all(claims: Iterable[Claim], cache: Cache, workers: int) -> dict[Claim, Judgement | str]:
    """A string in place of a judgement says how the checker itself failed."""
    cached = {claim: cache.get("verdicts", claim, Judgement) for claim in dict.fromkeys(claims)}
    missing = [claim for claim, judgement in cached.items() if judgement is None]
    if len(missing) < WORTH_A_POOL or workers == 1:
        fresh = list(map(_judge, missing))
    else:
        with start_pool(workers) as pool:
            fresh = list(pool.map(_judge, missing, chunksize=25).result())
    results: dict[Claim, Judgement | str] = {c: known for c, known in cached.items() if known}
    for claim, result in zip(missing, fresh, strict=True):
        results[claim] = result
        # The checker's clock may be what left a claim undecided, and a time-out is never kept.
        if isinstance(result, Judgement) and result.verdict is not Verdict.UNDECIDED:
            cache.put("verdicts", claim, result)
    return results


def _judge(claim: Claim) -> Judgement | str:
    from lecturekit.checker import judge

    try:
        return judge(claim, CATALOGUE)
    except Exception as error:
        return f"a bug in lecturekit's checker stopped it here: {type(error).__name__}: {error}"
