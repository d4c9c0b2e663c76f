"""Sockets: the consumer, the hub that pushes states, and the writer that batches answers."""
