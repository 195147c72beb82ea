"""Ringer for Python."""
