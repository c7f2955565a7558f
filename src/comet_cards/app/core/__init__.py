"""What the calls share: the application, its callers, its live tables, its jobs and its limits."""
