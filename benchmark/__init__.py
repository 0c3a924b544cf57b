"""Times opflip against PIT on released libraries and their own test suites."""
