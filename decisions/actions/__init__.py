"""Every write. Only this package logs, enqueues or publishes."""
