"""One seeded evaluation of every task of style, on `dev` authors. Nothing may be tuned to it."""
