"""Turns a results document into figures and pages. It knows no function or strategy by name."""
