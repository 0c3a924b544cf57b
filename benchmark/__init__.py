"""Times opflip against PIT on released libraries and on applications, each with its own test suite."""
