"""Thin views: find what this seat may touch, call an action or a screen, and draw."""
