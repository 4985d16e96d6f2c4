"""From a file to its sheets and pages, read in a worker once for each version, then cached."""
