"""All that a browser has, saved as one file and restored on any host."""
