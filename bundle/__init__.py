"""Builds the MCP bundle, which a desktop client installs with one click: `python -m bundle`."""
