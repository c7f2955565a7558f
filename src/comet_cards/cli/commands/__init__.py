"""One module for each command, which parses, calls and prints. Heavy imports wait until it runs."""
