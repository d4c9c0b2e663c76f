"""Reading and checking what the settings are made from."""
