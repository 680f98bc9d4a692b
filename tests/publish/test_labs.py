"""Notebooks as pages: run, checked, cached and downloadable."""

import shutil

import nbclient
import nbformat
import pytest

LAB = r"""
# %% [markdown]
# # Waits
#
# <!-- given
# x > 0
# -->
# See [home](../index.md): $(x + 1)^2 = x^2 + 2x + 1$.

# %% alt="A rising line."
import matplotlib.pyplot as plt
from _rates import RATE

print("<b>rate</b>", RATE)
plt.plot([0, RATE]);

# %%
from lecturekit.distributions import Gamma

Gamma(3, RATE)

# %%
from lecturekit.authoring import derivation, step

derivation("double", "Doubling", given="y > 0", steps=[step("y + y = 2y", "Count them.")])
"""


def with_labs(notes, **labs):
    notes.configure("strict: true, workers: 1, labs: [labs/*]")
    notes.write("docs/index.md", "# Home\n")
    notes.write("docs/labs/_rates.py", "RATE = 2\n")
    for name, text in labs.items():
        notes.write(f"docs/labs/{name}.py", text)


@pytest.fixture(scope="module")
def built(shared_notes):
    with_labs(shared_notes, waits=LAB)
    result = shared_notes.build("--no-pdf")
    assert result.exit_code == 0, result.output
    return shared_notes


def test_a_lab_is_a_typeset_and_checked_page(built):
    page = built.read("site/labs/waits/index.html")
    assert "&lt;b&gt;rate&lt;/b&gt; 2" in page
    assert 'aria-label="A rising line."' in page
    assert 'href="../waits.ipynb"' in page
    assert '<mi mathvariant="normal">G</mi>' in page
    assert 'id="double-step-1"' in page
    assert "mathjax" not in page.lower()
    links = {f"{k['file']}:{k['line']}:": k["verdict"] for k in built.verification()["links"]}
    assert links == {built.place("docs/labs/waits.py", t): "proved" for t in ("(x + 1)", "y + y")}


def test_the_download_runs_in_jupyter_and_shows_mathematics(built, tmp_path):
    folder = shutil.copytree(built.root / "site/labs", tmp_path / "labs")
    notebook = nbformat.read(folder / "waits.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    prose, _, law, chain = notebook.cells
    assert "See home:" in prose.source
    assert r"\mathrm{Gam}" in law.outputs[0].data["text/latex"]
    assert "$$y + y = 2y$$" in chain.outputs[0].data["text/markdown"]


def test_a_lab_runs_again_only_when_what_it_read_has_changed(built, monkeypatch):
    assert "Nothing changed" in built.build("--no-pdf").output
    built.write("docs/index.md", "# Start\n")
    with monkeypatch.context() as patch:
        patch.delattr("lecturekit.pipeline.pool.Pool.submit")
        assert built.build("--no-pdf").exit_code == 0
    built.write("docs/labs/_rates.py", "RATE = 5\n")
    assert built.build("--no-pdf").exit_code == 0
    assert "rate&lt;/b&gt; 5" in built.read("site/labs/waits/index.html")


# By name: a lab, the text on the line at fault, and a part of the message.
FAULTY = {
    "raises": ("# %%\nx = 0\n\n# %%\n\ny = 1\ny / x\n", "y / x", "ZeroDivisionError"),
    "syntax": ("# %%\nx = 0\n\n# %%\nx = = 1\n", "x = = 1", "SyntaxError"),
    "shown": (
        "# %%\nclass A:\n    def _repr_latex_(self):\n        return self.oops\nA()\n",
        "self.oops",
        "AttributeError",
    ),
    "isolated": ("# %%\nprint(x)\n", "print", "NameError"),
    "false": (
        "# %%\nprint(1)\nprint(2)\n\n# %% [markdown]\n# So\n# $1 + 1 = 3$\n",
        "$1",
        "refuted",
    ),
    "output": (
        "# %%\nx = 1\n\n# %%\nfrom IPython.display import Math\nMath('2 + 2 = 5')\n",
        "from IPython",
        "refuted",
    ),
    "unseen": ("# %%\nimport matplotlib.pyplot as plt\nplt.plot([1])\n", "# %%", "alt="),
    "directive": ("# %% [markdown]\n# A\n# {{ ref double }}\n", "{{", "directive"),
    "script": ("x = 1\n", "x", "must begin"),
}


def test_each_fault_fails_the_build_at_its_file_and_line(notes):
    with_labs(notes, **{name: text for name, (text, _, _) in FAULTY.items()})
    result = notes.build("--no-pdf")
    assert result.exit_code == 1
    assert "Traceback" not in result.output
    for name, (_, fragment, cause) in FAULTY.items():
        place = notes.place(f"docs/labs/{name}.py", fragment)
        said = [line for line in result.output.splitlines() if line.startswith(place)]
        assert any(cause in line for line in said), (name, result.output)
