"""Simulations and tournaments, on this machine or on a cluster."""
