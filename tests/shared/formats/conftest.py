import argparse
import io

import pytest
from udtools.validator import Validator


@pytest.fixture(scope="session")
def ud_faults():
    """What `udvalidate --lang fr --level 2` says of a file: nothing, if it passes."""
    report = io.StringIO()
    validator = Validator(lang="fr", level=2, args=argparse.Namespace(), output=report)

    def faults(text):
        start = len(report.getvalue())
        validator.validate_end(
            validator.validate_file_handle(io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"))
        )
        return report.getvalue()[start:]

    return faults
