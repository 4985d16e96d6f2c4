"""Tells a table's entries from its totals and balances, and checks the one against the other."""
