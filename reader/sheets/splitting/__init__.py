"""Step 1: splits a sheet into its tables, stacked or side by side. Start at `zones`."""
