"""Step 2: finds the titles, header, body and footnotes of one table. Start at `parts`."""
