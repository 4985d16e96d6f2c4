"""Step 3: gives each column a type, and converts its cells. Start at `conversion`."""
