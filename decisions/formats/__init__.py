"""Readers and writers of the files that people bring. Nothing here touches a database."""
