"""axe-core, the accessibility checker, run on the page that a visitor has open."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.support.tools import program

_PACKAGE = "axe-core@4.14.1"
_RUN = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map((at) => `${id}: ${at.html} ${at.failureSummary}`));
}"""


@cache
def _source():
    install = [program("npm"), "install", "--no-audit", "--no-fund", "--prefer-offline", _PACKAGE]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([*install, "--prefix", folder], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return Path(folder, "node_modules/axe-core/axe.min.js").read_text()


def axe_faults(page):
    """One line for each violation. With a dialog open, only it is checked."""
    if not page.evaluate("'axe' in window"):
        # Evaluated, as the page's Content-Security-Policy refuses a script tag.
        page.evaluate(f"() => {{ {_source()} }}")
    return page.evaluate(_RUN)
