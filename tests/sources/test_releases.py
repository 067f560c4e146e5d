import json
import re

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from protocheck.sources.releases import release_descriptors, release_dir, releases, resolve_release
from protocheck.support.errors import InputError


def test_releases_have_no_gap():
    assert releases()[:24] == ["1.15", *(f"2.{minor}" for minor in range(23))]


@pytest.mark.parametrize(
    ("text", "minor"),
    [("2.1", "2.1"), ("2.10", "2.10"), ("2.12.0", "2.12"), ("TensorFlow@2.8", "2.8")],
)
def test_spellings(text, minor):
    assert resolve_release(text) == minor


def test_latest():
    assert resolve_release("Latest") == releases()[-1]


@pytest.mark.parametrize("text", ["2", "9.9", "2.22.x", "", "../2.22"])
def test_unknown_release_lists_the_known_ones(text):
    with pytest.raises(InputError, match=r"1\.15, 2\.0, 2\.1"):
        resolve_release(text)


@pytest.mark.parametrize("minor", releases())
def test_release_is_whole_and_names_its_wheel(minor):
    seen = set()
    for file in FileDescriptorSet.FromString(release_descriptors(minor)).file:
        assert {name for name in file.dependency if not name.startswith("google/protobuf/")} <= seen
        assert not file.HasField("source_code_info")
        seen.add(file.name)
    assert "tensorflow/core/framework/graph.proto" in seen
    manifest = json.loads((release_dir(minor) / "release.json").read_text())
    (wheel,) = manifest["wheels"]
    assert manifest["version"].startswith(f"{minor}.")
    assert manifest["version"] in wheel["name"]
    assert re.fullmatch("[0-9a-f]{64}", wheel["sha256"])
