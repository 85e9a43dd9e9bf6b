"""The measures that the field scores with."""
