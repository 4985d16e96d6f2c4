"""From a draft of lines to a document: clean pages and sections, the same for every format."""
