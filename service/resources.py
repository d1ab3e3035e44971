"""Files that lie at the top of a checkout, and inside the package once it is installed."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

MIGRATIONS = _ROOT / "migrations"
OPENAPI = _ROOT / "openapi.yaml"
WEB = _PACKAGE / "web"
