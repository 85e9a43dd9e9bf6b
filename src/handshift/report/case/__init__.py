"""The file for a hearing about one student, made from stored findings."""
