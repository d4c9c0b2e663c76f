"""The consensus method, as functions over arrays. It needs no Django."""
