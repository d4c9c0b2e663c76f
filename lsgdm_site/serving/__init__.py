"""What stands between a connection and Django, and between Redis and a worker."""
