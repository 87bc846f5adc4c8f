"""Proving whole data sets, and measuring the results."""
