"""Training the style spaces and their calibration: `python -m training.known`."""
