"""The numbers on which a stack bases its findings, and how much its notes list."""

UNITS = 10_000  # in one franc or euro: amounts are compared as whole numbers of these
SAME_TEXTS_SHARE = 0.5  # of the rows with the same balances, whose texts show them to be the same
SAME_BALANCES_LEAST = 2  # rows with the same text and balance that are no chance
SAME_ROWS_LEAST = 3  # distinct rows that two tables without balances share before it is a doubt
SAMPLE_ROWS = 200  # that show which columns date and describe an export's rows

LISTED_FINDINGS = 3  # gaps, repeats, tables or doubts of one kind; the rest are counted
LISTED_NAMES = 40  # tables that `read_headers` names
