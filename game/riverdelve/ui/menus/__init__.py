"""Menus, prompts and pages of text."""
