"""What rating each item adds to replies and states."""
