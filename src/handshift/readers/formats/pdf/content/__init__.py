"""What is painted on a page, from single glyphs up to lines of type."""
