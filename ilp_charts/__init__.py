"""One chart parser, one trainer and one word aligner, and the classic learners on them."""
