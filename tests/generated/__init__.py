"""Holds opflip's verdicts to `--isolate` on seeded Java projects that keep state in every kind of place."""
