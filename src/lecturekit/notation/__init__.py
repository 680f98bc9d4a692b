"""From the LaTeX that gets printed to immutable trees and the claims between them."""
