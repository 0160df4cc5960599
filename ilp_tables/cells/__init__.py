"""What people mean by what they type in a header, in a cell and down a column."""
