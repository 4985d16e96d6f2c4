"""Files that OneDrive, Dropbox or iCloud shows in a folder, but keeps in the cloud.

Reading one byte of such a file downloads all of it, so only a call that names it may open it.
"""

import os
from pathlib import PurePosixPath

# Windows' FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS, and RECALL_ON_OPEN and OFFLINE of older clients.
WINDOWS_ATTRIBUTES = 0x400000 | 0x40000 | 0x1000
SF_DATALESS = 0x40000000  # macOS
STUB_SUFFIX = ".icloud"  # before macOS 14, ".Lease.pdf.icloud" stands in for "Lease.pdf"


def is_placeholder(status: os.stat_result) -> bool:
    attributes, flags = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    return bool(attributes & WINDOWS_ATTRIBUTES or flags & SF_DATALESS)


def name_behind_stub(name: str) -> str | None:
    """The name of the file that iCloud's stub stands in for; None if this is no stub."""
    if name.startswith(".") and name.endswith(STUB_SUFFIX):
        return name[1 : -len(STUB_SUFFIX)] or None
    return None


def stub_of(name: str) -> str:
    """The path of the stub that would stand in for this file."""
    path = PurePosixPath(name)
    return str(path.parent / f".{path.name}{STUB_SUFFIX}")
