"""The trained weights. `training/` rebuilds them and is not installed."""
