"""What the CRF reads: word types, their columns, and the templates over them."""
