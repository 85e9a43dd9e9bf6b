"""Training the detector of machine writing."""
