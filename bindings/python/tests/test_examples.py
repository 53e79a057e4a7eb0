import doctest
import importlib
import pathlib
import pkgutil

import nbclient
import nbformat

import seqgen

PYTHON = pathlib.Path(__file__).parents[1]


def test_the_examples_in_the_docstrings_run():
    found = pkgutil.iter_modules(seqgen.__path__, "seqgen.")
    modules = [seqgen, *(importlib.import_module(module.name) for module in found)]
    results = [doctest.testmod(module, extraglobs={"seqgen": seqgen}) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


def test_the_examples_in_the_manual_run():
    result = doctest.testfile(str(PYTHON / "../../docs/python.md"), module_relative=False)
    assert (result.failed, result.attempted > 10) == (0, True)


def test_the_notebook_runs_and_shows_everything_richly():
    notebook = nbformat.read(PYTHON / "example.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.data for output in outputs if output.output_type == "execute_result"]
    html = "".join(data.get("text/html", "") for data in shown)
    for part in ("<b>A102849", "<table>", "80 checked", "Conjecture", "DATA"):
        assert part in html
    assert any("<svg" in data.get("image/svg+xml", "") for data in shown)
