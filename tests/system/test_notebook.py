from pathlib import Path

import nbformat
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_notebook_goes_from_tweets_to_a_chart(remote_stages):
    notebook = nbformat.read(EXAMPLES / "tweets_to_chart.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("stance.loc['Rail union'].to_dict()"))
    NotebookClient(notebook, startup_timeout=300, resources={"metadata": {"path": EXAMPLES}}).execute()
    drawing, *_, chart, union = (cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code")
    assert "ARG1" in drawing["text/html"]
    assert "image/png" in chart
    assert union["text/plain"] == "{'grève': 1, 'réforme': -1}"
