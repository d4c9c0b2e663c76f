"""The moderator's pages and the projector."""
