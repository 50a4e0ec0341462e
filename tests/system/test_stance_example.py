import json
import subprocess
import sys

from matplotlib.image import imread

from support.processes import PATIENCE, ROOT, environment

EXPORT = """status_id,screen_name,text
1,alice,Nous soutenons votre projet.
2,bruno,Je ne soutiens pas cette réforme.
3,chloe,RT @bruno: Je refuse cette taxe.
4,chloe,Il pleut.
"""


def test_one_command_goes_from_an_export_to_a_chart_of_who_supports_and_opposes_what(stage_env, tmp_path):
    (tmp_path / "export.csv").write_text(EXPORT)
    (tmp_path / "aliases.csv").write_text("Bruno Martin,@bruno\n")
    command = [sys.executable, ROOT / "examples/stance/chart.py", "export.csv", "--aliases", "aliases.csv"]

    subprocess.run(command, cwd=tmp_path, env=environment(stage_env), check=True, timeout=2 * PATIENCE)

    stances = map(json.loads, (tmp_path / "stance.stances.jsonl").read_text().splitlines())
    assert [(each["holder"], each["target"], each["attitude"]) for each in stances] == [
        ("alice", "votre projet", 1),
        ("Bruno Martin", "cette réforme", -1),
        ("Bruno Martin", "cette taxe", -1),
    ]
    colours = set(map(tuple, (imread(tmp_path / "stance.png")[::4, ::4, :3] * 255).round().reshape(-1, 3)))
    assert {(0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)} <= colours
