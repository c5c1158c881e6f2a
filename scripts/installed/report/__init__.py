"""Turns stored results into plots, tables and the report's pages. It measures nothing."""
