"""Screens and widgets, all drawn on one off-screen Console."""
