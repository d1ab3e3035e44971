"""The folder in which a node's workers share their metrics and rate limits."""

import fcntl
import os
import shutil
import tempfile
from pathlib import Path

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_OUR_FILES = ("counter_*.db", "gauge_*.db", "histogram_*.db", "rate-limits*")


class SharedFolder:
    """The operator's choice, or else a temporary one."""

    def __init__(self) -> None:
        self._is_temporary = not os.environ.get(VARIABLE)
        self._path = Path(os.environ.get(VARIABLE) or tempfile.mkdtemp(prefix="hearts-")).absolute()
        os.environ[VARIABLE] = str(self._path)
        self._held: int | None = None
        self.ensure()
        self._empty()  # An earlier run's streams would count as open for ever.

    def ensure(self) -> None:
        self._path.mkdir(0o700, parents=True, exist_ok=True)
        if self._is_temporary and self._path.lstat().st_uid != os.getuid():
            self._path = Path(tempfile.mkdtemp(prefix="hearts-"))
            os.environ[VARIABLE] = str(self._path)
        if self._held is not None:
            os.close(self._held)
        # systemd-tmpfiles leaves a locked folder alone.
        self._held = os.open(self._path, os.O_RDONLY)
        fcntl.flock(self._held, fcntl.LOCK_SH)

    def close(self) -> None:
        if self._is_temporary:
            shutil.rmtree(self._path, ignore_errors=True)

    def _empty(self) -> None:
        for pattern in _OUR_FILES:
            for file in self._path.glob(pattern):
                file.unlink()
