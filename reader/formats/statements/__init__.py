"""What the formats of bank statements share: their columns, and the check of their balances."""
