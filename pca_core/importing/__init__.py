"""A user's own files become a data set in three steps, which go one way.

read/     takes files, and gives the `Contents`: photos, arrays and tables. It judges nothing.
propose/  takes the contents, and gives a `Proposal`. Each of its modules makes one decision.
apply/    takes the proposal and the user's `Corrections`, and gives a `Dataset`.
"""
