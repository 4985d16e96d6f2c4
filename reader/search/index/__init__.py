"""The index of one document. Workers import this package, so it stays light."""
