"""What the app keeps: a folder for each job, with its uploads, its state and its review."""
