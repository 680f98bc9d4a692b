"""Evaluation at points: exact rationals where possible, balls with error bounds elsewhere."""
