"""What is kept between runs: the index and a report's journal."""
