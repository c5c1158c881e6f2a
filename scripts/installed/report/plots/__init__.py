"""Every plot, for the report and for recbench-plot alike.

series.py turns records into points, and panels.py turns those into a panel of lines or of rows.
sheet.py lays panels out on a figure. figures.py and tutorial_figures.py are the report's figures,
and slide.py is recbench-plot's.
"""
