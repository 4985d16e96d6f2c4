"""The service that the common flags describe."""

from argparse import Namespace

from reader.tools.service import Service
from reader.workspace.workspace import Workspace


def service_from(options: Namespace) -> Service:
    workspace = Workspace(options.state_dir, options.quota_mb, options.max_query_seconds)
    return Service(workspace, options.max_tokens, options.max_bytes, options.encoding)
