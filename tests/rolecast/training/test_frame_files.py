import io
import tarfile

from rolecast.training.frame_files import read_frame_files
from rolecast_core.rolesets import framenet_frames, framenet_roles

FRAME_FILE = """<frameset><roleset id="stop.01" name="halt">
  <aliases><alias pos="v">stop</alias></aliases>
  <roles><role n="0" f="PAG" descr="stopper"><rolelinks>
    <rolelink class="Halt" resource="FrameNet">cause</rolelink>
    <rolelink class="Halt" resource="FrameNet">agent</rolelink>
    <rolelink class="Preventing" resource="Framenet">preventing_cause</rolelink>
    <rolelink class="Thwarting" resource="FrameNet">-</rolelink>
    <rolelink class="stop-55.4" resource="VerbNet">agent</rolelink>
  </rolelinks></role></roles>
  <lexlinks><lexlink class="-" resource="FrameNet"/><lexlink class="" resource="FrameNet"/></lexlinks>
  <example><text>Malformed & unclosed</example>
  <lexlinks><lexlink class="stop-n: Process_stop" resource="FrameNet"/>
    <lexlink class="stop-55.4-1" resource="VerbNet"/></lexlinks>
</roleset></frameset>"""


def test_links_are_read_from_the_roleset_and_its_roles_and_placeholders_are_not(tmp_path):
    with tarfile.open(tmp_path / "frames.tar", "w") as archive:
        member = tarfile.TarInfo("frames/stop.xml")
        member.size = len(FRAME_FILE)
        archive.addfile(member, io.BytesIO(FRAME_FILE.encode()))
    [stop] = [each for each in read_frame_files(tmp_path / "frames.tar") if each.id == "stop.01"]
    assert stop.framenet == {
        "Halt": {"ARG0": ["Agent", "Cause"]},
        "Preventing": {"ARG0": ["Preventing_cause"]},
        "Process_stop": {},
    }
    assert stop.verbnet == ["stop-55.4"]


def test_the_shipped_inventory_gives_every_linked_name():
    assert framenet_frames("support.01") == ("Taking_sides",)
    assert framenet_frames("have.03") == ("Have_associated", "Possession")
    assert framenet_roles("kill.01", "R-ARG0") == {"Killing": ("Cause", "Killer")}


def test_what_the_frame_files_do_not_link_has_no_name():
    assert framenet_frames("repeat.01") == framenet_frames("unheard_of.01") == framenet_frames(None) == ()
    assert framenet_roles("support.01", "ARG1") == framenet_roles(None, "ARG0") == {}
