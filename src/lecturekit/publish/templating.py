"""Loads the templates of `templates/`, and keeps compiled templates in the cache."""

from functools import lru_cache

import jinja2
from jinja2.bccache import Bucket

from lecturekit.checker.rules import RULES
from lecturekit.notation.passage import MoveKind
from lecturekit.pipeline.cache import Cache
from lecturekit.publish import marks


class CompiledTemplates(jinja2.BytecodeCache):
    """An environment's extensions and options shape the code, so they are in its stamp."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        if kept := self._cache.get("templates", bucket.key, bytes, _stamp(bucket)):
            bucket.bytecode_from_string(kept)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put("templates", bucket.key, bucket.bytecode_to_string(), _stamp(bucket))


def _stamp(bucket: Bucket) -> object:
    options = {k: v for k, v in vars(bucket.environment).items() if isinstance(v, str | bool)}
    return bucket.checksum, sorted(bucket.environment.extensions), options


@lru_cache(maxsize=1)
def own_templates(cache: Cache) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        bytecode_cache=CompiledTemplates(cache),
    )
    environment.globals.update(marks=marks, RULES=RULES)
    environment.filters["waiver"] = lambda claim: claim.argument(MoveKind.SKIP)
    return environment
