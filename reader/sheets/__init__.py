"""From a grid of cells to a table: layout, types, totals. It is the same for every format."""
