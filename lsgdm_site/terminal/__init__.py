"""What commands share: reading their options, and laying out what they print."""
