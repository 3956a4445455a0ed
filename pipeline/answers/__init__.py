"""Answers a question about a reading. What must stay secret is decided here and nowhere else."""
