"""Each kind of result as a run of items that a reply can be cut between."""
