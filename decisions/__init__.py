"""Meetings and the method that they follow."""
