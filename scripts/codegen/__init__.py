"""Turns the YAML spec into headers, dispatch code and reference pages."""
