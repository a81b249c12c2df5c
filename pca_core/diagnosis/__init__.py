"""This package finds the mistakes in a student's PCA from its arrays. Start at `diagnosing`.

`method` is PCA as a student writes it, and `mistakes` changes one of its steps at a time. Each
module of `stages` judges one array, after `conventions` has offered every way to lay it out.
`advice` writes the lines that mend a mistake, and `marking` judges a class against a solution.
"""
