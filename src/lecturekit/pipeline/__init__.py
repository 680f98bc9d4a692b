"""Runs a course's checks, simulations and figures as cached, parallel jobs."""
