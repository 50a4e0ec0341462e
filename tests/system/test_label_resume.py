import json
import re
import subprocess

from support.processes import ROLECAST, environment, run_rolecast, wait_until


def test_a_killed_run_goes_on_where_it_stopped(stage_env, tmp_path):
    lines = [f"Il lit {number} livres.\n" for number in range(300)]
    output, partial = tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial"
    arguments = ["label", "-", "--method", "direct", "--output", str(output)]

    # Its input is held open, so the run cannot end before it is killed.
    with subprocess.Popen([ROLECAST, *arguments], stdin=subprocess.PIPE, env=environment(stage_env)) as run:
        try:
            run.stdin.write("".join(lines[:250]).encode())
            run.stdin.flush()
            wait_until(lambda: partial.exists() and partial.stat().st_size, "the first results")
        finally:
            run.kill()
    assert not output.exists()

    again = run_rolecast(*arguments, input="".join(lines), env=stage_env)
    assert 0 < int(re.search(r"Resuming: (\d+) texts", again.stderr)[1]) <= 250
    documents = [json.loads(line) for line in output.read_text("utf-8").splitlines()]
    assert [each["text"] + "\n" for each in documents] == lines
    assert all(each["sentences"] for each in documents)
    assert list(tmp_path.iterdir()) == [output]
