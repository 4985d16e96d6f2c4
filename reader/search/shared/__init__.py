"""The index of all files, which every caller and process shares: it finds what is worth opening."""
