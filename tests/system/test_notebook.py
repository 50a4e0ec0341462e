from pathlib import Path

import nbformat
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_notebook_goes_from_tweets_to_a_chart(remote_stages):
    notebook = nbformat.read(EXAMPLES / "tweets_to_chart.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("about.idxmax(axis='columns').iloc[[0, -1]].tolist()"))
    NotebookClient(notebook, startup_timeout=300, resources={"metadata": {"path": EXAMPLES}}).execute()
    drawing, *_, chart, first_and_last = (
        cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"
    )
    assert "ARG1" in drawing["text/html"]
    assert "image/png" in chart
    assert first_and_last["text/plain"] == "['Paul Garnier', 'Nadia Roux']"
