"""For whoever runs the server: health, logs, metrics, backups and housekeeping."""
