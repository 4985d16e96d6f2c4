"""Files inside files: a PDF's or a mail's attachments, and what an archive holds.

packed      what a format's `members` gives, and the limits that hold for all formats
unpacking   writes them to the cache in a worker, each under a number and never under its name
member      one of them as a call sees it, and how a typed name or a glob finds it
"""
