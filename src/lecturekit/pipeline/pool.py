"""Worker processes, started when there is work for them and ended with the process that owns them.

Each has pipes of its own, so one that is killed at any moment takes only its own task with it.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self, TypeVar

T = TypeVar("T")

# The order of a set and the last digits of a product of matrices must not vary between builds.
_REPEATABLE = {
    "PYTHONHASHSEED": "0",
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}


class WorkerDiedError(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(f"ended its process, with status {status}")


class Pool:
    """Its workers end when the outermost `with` block does. Another block may start new ones."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._depth = 0
        self._threads: ThreadPoolExecutor | None = None
        self._workers: dict[int, _Worker] = {}  # by the thread that drives each
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._depth or self._threads is None:
            return
        with self._lock:
            threads, self._threads = self._threads, None
            threads.shutdown(wait=False, cancel_futures=True)
        for worker in list(self._workers.values()):
            worker.kill()
        threads.shutdown()
        while self._workers:
            self._workers.popitem()[1].bury()

    def submit(
        self, function: Callable[..., T], *arguments: Any, timeout: float | None = None
    ) -> Future[T]:
        """The future raises what the function does, `TimeoutError` or `WorkerDiedError`."""
        assert self._depth, "a pool works within a `with` block"
        self._threads = self._threads or ThreadPoolExecutor(self.size)
        return self._threads.submit(lambda: self._own_worker().call(function, arguments, timeout))

    def _own_worker(self) -> "_Worker":
        with self._lock:
            if self._threads is None:
                raise WorkerDiedError(-signal.SIGTERM)
            worker = self._workers.pop(threading.get_ident(), None)
            if worker and worker.has_ended:
                worker.bury()
                worker = None
            worker = self._workers[threading.get_ident()] = worker or _Worker()
            return worker


class _Worker:
    def __init__(self) -> None:
        held, self._lifeline = os.pipe()
        # A new interpreter: a fork would copy V8's threads and locks once KaTeX has run.
        # In a session of its own it gets no Ctrl-C, and can be killed with all that it started.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lecturekit.pipeline.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_REPEATABLE, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
            pass_fds=[held] if sys.platform == "linux" else [],
        )
        _kill_when_closed(held, self._process.pid)
        os.close(held)

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def call(
        self, function: Callable[..., T], arguments: tuple[Any, ...], timeout: float | None
    ) -> T:
        tasks, results = self._process.stdin, self._process.stdout
        assert tasks and results
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            self.kill()

        timer = threading.Timer(timeout or threading.TIMEOUT_MAX, give_up)
        timer.start()
        try:
            pickle.dump(pickle.dumps((function, arguments)), tasks)
            tasks.flush()
            result, error = pickle.load(results)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.kill()
            status = self._process.wait()
            raise (TimeoutError if is_late.is_set() else WorkerDiedError(status)) from None
        finally:
            timer.cancel()
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def kill(self) -> None:
        if self._process.returncode is None and sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def bury(self) -> None:
        with suppress(OSError), self._process:  # closes the pipes, and waits
            os.close(self._lifeline)


def _kill_when_closed(reading_end: int, group: int) -> None:
    """A worker that is deep in compiled code can't notice that its owner died, but Linux can."""
    if sys.platform == "linux":
        import fcntl

        with suppress(ProcessLookupError):
            fcntl.fcntl(reading_end, fcntl.F_SETOWN, -group)
        fcntl.fcntl(reading_end, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(reading_end, fcntl.F_SETFL, os.O_ASYNC)
