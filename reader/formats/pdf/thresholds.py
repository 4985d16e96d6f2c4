"""The thresholds by which a PDF page is read. Those that find tables are in `tables/`."""

CELL_GAP = 1.1  # type sizes: what no space between two words reaches
FIGURE_GAP = 0.65  # type sizes: between two figures, less is enough
