"""What speaks against a reading: slips of typing, unused words and odd meanings."""
