"""From text to sentences and terms. Workers import this package, so it stays light."""
