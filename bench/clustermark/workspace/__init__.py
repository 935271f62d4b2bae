"""What there is to run: methods, data sets, studies and profiles."""
