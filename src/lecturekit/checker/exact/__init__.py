"""Exact proofs, by bringing both sides to one normal form.

A scalar is a sum of terms: a rational function of *atoms*, times powers of positive bases and an
exponential. An atom is a declared symbol or something treated as one, such as Γ(a) or log b.
Atoms are taken to be unrelated, so a difference that comes to zero is zero whatever they are.
Each step is an identity wherever it is defined, and both sides are continuous wherever they are;
so a quotient that we bring in ourselves, as in Γ(k + 1) = k Γ(k), costs no point of the domain.
Whatever is not shown raises `NotProvedError`: this engine never refutes.
"""
