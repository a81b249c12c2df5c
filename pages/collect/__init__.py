"""The feature Class turns the students' own faces into a data set."""
