"""From drafts to paragraphs with roles, in the same way for every format."""
