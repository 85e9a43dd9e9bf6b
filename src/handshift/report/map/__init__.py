"""A map of styles as tables, trees and figures."""
