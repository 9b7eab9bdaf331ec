"""Dates, and what keeps several parties' clocks in step."""
