"""Maps of a corpus: distances between whole texts, and the trees and plots made from them."""
