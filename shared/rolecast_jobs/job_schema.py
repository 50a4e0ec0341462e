"""The format of a job's file."""

from rolecast_jobs.sqlite_files import Schema

FILE_NAME = "job.sqlite"

# A text's number is the position of the first document that has it.
_VERSION_1 = (
    "CREATE TABLE job (request TEXT NOT NULL, progress TEXT NOT NULL)",
    "CREATE TABLE documents (position INTEGER PRIMARY KEY, text INTEGER NOT NULL, envelope TEXT NOT NULL)",
    "CREATE INDEX copies ON documents (text)",
    "CREATE TABLE texts (text INTEGER PRIMARY KEY, record TEXT NOT NULL)",
    """CREATE TABLE chunks (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        texts TEXT NOT NULL,
        interruptions INTEGER NOT NULL DEFAULT 0,
        begun INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX turns ON chunks (interruptions DESC, number)",
    "CREATE TABLE results (text INTEGER PRIMARY KEY, document BLOB NOT NULL)",
    """CREATE TABLE outcomes (
        sequence INTEGER PRIMARY KEY AUTOINCREMENT,
        position INTEGER NOT NULL UNIQUE,
        failed INTEGER NOT NULL
    )""",
    "CREATE INDEX failures ON outcomes (position) WHERE failed",
)

JOB_SCHEMA = Schema("This job", (_VERSION_1,), made_on_first_write=False)
