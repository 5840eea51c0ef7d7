"""Wires, and locks for a level that has its doors."""
