"""One document's page, with both kinds of evidence."""
