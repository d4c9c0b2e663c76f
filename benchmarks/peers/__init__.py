"""Small servers that the product is measured against."""
