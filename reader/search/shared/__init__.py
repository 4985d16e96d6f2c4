"""The index of all files, which every caller and process shares: it finds what is worth opening.

`inventory` lists a folder, and `folder` has `upkeep` index the files that are new. Workers make
their `entries` and write those to the `store`. A search sees the store through its `scope`.
"""
