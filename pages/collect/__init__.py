"""Class: the students' own faces become a set."""
