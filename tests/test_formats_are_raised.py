"""A cache written by one release must never pass for the reading of another."""

import json

from fixtures.readings import RECORD, changed, read_fixtures


def test_a_reading_changes_only_with_its_format(tmp_path):
    recorded, read = json.loads(RECORD.read_bytes()), read_fixtures(tmp_path)
    assert not changed(recorded, read), "These are read differently: raise their FORMAT."
    assert read.keys() == recorded.keys(), "Record the readings: python -m fixtures.readings"
