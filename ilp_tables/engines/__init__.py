"""The engines that hold cleaned tables and run queries on them."""
