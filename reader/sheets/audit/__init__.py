"""Accounts for every figure of a finished table, so that a sum is right or says that it may not be.

The audit is told which rows are left out, and never why: it imports nothing from `entries`.
`report` asks five questions of each column, and whatever stays open is a doubt.

- `account` and `proofs`: is each figure that is left out proved to be no entry?
- `suspects` and `labelled`: is a figure that is counted the sum of others, or called a total?
- `chain`: do the entries lead from each balance to the next?
- `beyond`: does a total further down the sheet take this table along with other rows?
- `two_sides`: does the column mix assets with liabilities, or income with expenses?
"""
