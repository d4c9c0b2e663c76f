"""Rating each item: it stands or falls alone, on a count of heads."""
