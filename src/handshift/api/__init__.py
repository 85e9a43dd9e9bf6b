"""A file for each public function: it opens paths, picks models, and runs the layers below."""
