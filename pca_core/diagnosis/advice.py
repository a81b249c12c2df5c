"""Write the lines that mend each mistake, in the student's own layout and language.

Each formula is written once, for faces and eigenfaces as rows. A `Term` knows whether the
student's array is its transpose, and products are turned round to match.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

NUMPY = "NumPy"
MATLAB = "MATLAB"
LETTERS = {
    "images": "X",
    "test_images": "X_test",
    "mean": "mean",
    "eigenfaces": "V",
    "variances": "variances",
    "weights": "W",
    "rebuilt": "rebuilt",
}


@dataclass(frozen=True)
class Style:
    """This is how a student has written their program. The defaults are the chapter's."""

    language: str = NUMPY
    in_columns: frozenset[str] = frozenset({"eigenfaces"})  # arrays with one picture per column
    as_pictures: Mapping[str, str] = field(default_factory=dict)  # with the order of their pixels
    names: Mapping[str, str] = field(default_factory=dict)  # of their variables, where known
    is_complex: bool = False
    too_many: int = 0  # if there are more eigenfaces than the images have: how many they have
    is_of_test_set: bool = False  # their weights


@dataclass(frozen=True)
class Term:
    text: str
    is_turned: bool  # whether the text gives the transpose of what is meant

    @property
    def T(self) -> "Term":
        return replace(self, is_turned=not self.is_turned)


def mend(mistake: str, array: str, style: Style) -> list[str]:
    """Return the lines that mend a mistake which was found in this array."""
    write = _Matlab(style) if style.language == MATLAB else _NumPy(style)
    X, V, W = (write.name(each) for each in ("images", "eigenfaces", "weights"))
    centring = [write.mean_face(), f"A = {write.centred('images')}"]
    kept = [write.first(style.too_many)] if style.too_many else []
    faces = "test_images" if style.is_of_test_set or mistake == "test-own-mean" else "images"
    centred = Term(f"({write.centred(faces)})", "images" in style.in_columns)
    A = replace(centred, text="A")
    projection = f"{W} = {write.product(centred, write.rows('eigenfaces').T, 'weights')}"
    mixed = write.product(write.rows("weights"), write.rows("eigenfaces"), "rebuilt")
    lines = {
        "not-centred": centring,
        "wrong-mean": [*centring, f"G = {write.product(A, A.T)}"],
        "uint8-overflow": [write.clipped()]
        if array == "rebuilt"
        else [write.as_floats(), *centring],
        "standardised": centring,
        "gram-vectors": [
            *kept,
            f"{V} = {write.product(write.rows('eigenfaces'), A, 'eigenfaces')}",
            write.normalised(),
        ],
        "rows-for-columns": write.solving(),
        "unsorted": write.solving(),
        "not-converged": write.solving(),
        "skipped-leading": write.solving(),
        "not-unit-length": [*kept, write.normalised()],
        "display-scaled": [write.for_display()],
        "noise-vector": kept or [write.first("n - 1")],
        "wrong-variances": [write.variances(write.product(A, write.rows("eigenfaces").T))],
        "weights-not-centred": [projection],
        "mean-not-added": [f"{write.name('rebuilt')} = {write.mean_for('rebuilt')} + {mixed}"],
        "test-in-fit": centring,
        "test-own-mean": [projection],
        "matched-itself": [write.not_itself()],
    }[mistake]
    notes = {
        "not-converged": "G is the matrix that you solve. Or run your own solver for more rounds.",
        "display-scaled": f"Draw this copy, and leave {V} as it was before.",
        "test-in-fit": f"{X} must hold the training set alone.",
    }
    if lines == write.solving():
        notes.setdefault(mistake, "G is the matrix that you solve. Each column is an eigenvector.")
    note = notes.get(mistake) or write.layout("\n".join(lines))
    comment = [f"{write.COMMENT} {note}"] if note else []
    return comment + [line + write.END for line in lines]


class _NumPy:
    """This writes lines that work on arrays of any type, np.matrix included."""

    COMMENT = "#"
    END = ""
    TIMES = "@"
    TURNED = ".T"

    def __init__(self, style: Style) -> None:
        self.style = style

    def name(self, array: str) -> str:
        return self.style.names.get(array, LETTERS[array])

    def in_columns(self, array: str) -> bool:
        return ("images" if array == "test_images" else array) in self.style.in_columns

    def layout(self, lines: str) -> str:
        """Return a sentence on how the arrays in these lines are laid out."""
        things = {"images": "face", "eigenfaces": "eigenface", "weights": "face’s weights"}
        words = lines.replace("(", " ").replace(".", " ").replace("[", " ").split()
        parts = [
            f"{self.name(array)} has one {thing} a {'column' if self.in_columns(array) else 'row'}"
            for array, thing in things.items()
            if self.name(array) in words and array not in self.style.as_pictures
        ]
        return f"{', and '.join(parts)}." if parts else ""

    def rows(self, array: str) -> Term:
        """Return the array as a matrix, which means one face or eigenface per row."""
        name = self.name(array)
        if order := self.style.as_pictures.get(array):
            name = self.flattened(name, self.in_columns(array), order)
        return Term(name, self.in_columns(array))

    def product(self, left: Term, right: Term, result: str = "") -> str:
        """Return left times right, laid out like the student's array `result`."""
        if result and self.in_columns(result):
            left, right = right.T, left.T
        return f" {self.TIMES} ".join(
            term.text + (self.TURNED if term.is_turned else "") for term in (left, right)
        )

    def centred(self, array: str) -> str:
        return f"{self.name(array)} - {self.mean_for(array)}"

    def flattened(self, name: str, in_columns: bool, order: str) -> str:
        shape = f"-1, {name}.shape[-1]" if in_columns else f"len({name}), -1"
        by_columns = ', order="F"' if order == "F" else ""
        return f"{name}.reshape({shape}{by_columns})"

    def mean_for(self, array: str) -> str:
        """Return the mean, shaped so that it can be added to each face of the array."""
        shape = "-1, 1" if self.in_columns(array) else "1, -1"
        order = ', order="F"' if self.style.as_pictures.get("mean") == "F" else ""
        return f"{self.name('mean')}.reshape({shape}{order})"

    def mean_face(self) -> str:
        return (
            f"{self.name('mean')} = {self.name('images')}.mean(axis={self.in_columns('images'):d})"
        )

    def as_floats(self) -> str:
        return f"{self.name('images')} = {self.name('images')}.astype(float)"

    def clipped(self) -> str:
        rebuilt = self.name("rebuilt")
        return f"{rebuilt} = np.clip({rebuilt}, 0, 255)  # before it is turned into bytes"

    def solving(self) -> list[str]:
        return [
            "values, vectors = np.linalg.eigh(G)",
            "order = np.argsort(values)[::-1][:k]",
            "values, vectors = values[order], vectors[:, order]",
        ]

    def first(self, count: int | str) -> str:
        V = self.name("eigenfaces")
        return f"{V} = {V}[{'..., ' if self.in_columns('eigenfaces') else ''}:{count}]"

    def normalised(self) -> str:
        V = self.name("eigenfaces")
        in_columns = self.in_columns("eigenfaces")
        if "eigenfaces" not in self.style.as_pictures:
            return f"{V} = {V} / np.linalg.norm({V}, axis={not in_columns:d}, keepdims=True)"
        if in_columns:
            return f"{V} = {V} / np.linalg.norm({V}.reshape(-1, {V}.shape[-1]), axis=0)"
        return f"{V} = np.array([picture / np.linalg.norm(picture) for picture in {V}])"

    def for_display(self) -> str:
        V = self.name("eigenfaces") + (".real" if self.style.is_complex else "")
        return f"shown = ({V} - {V}.min()) / ({V}.max() - {V}.min())"

    def variances(self, weights: str) -> str:
        return f"{self.name('variances')} = np.var({weights}, axis=0, ddof=1)"

    def not_itself(self) -> str:
        return "np.fill_diagonal(distances, np.inf)"


class _Matlab(_NumPy):
    """This writes for MATLAB and Octave. It never calls mean(), which may be their variable."""

    COMMENT = "%"
    END = ";"
    TIMES = "*"
    TURNED = "'"

    def flattened(self, name: str, in_columns: bool, order: str) -> str:
        shape = f"[], size({name}, ndims({name}))" if in_columns else f"size({name}, 1), []"
        return f"reshape({name}, {shape})"

    def mean_for(self, array: str) -> str:
        return f"{self.name('mean')}(:){'' if self.in_columns(array) else self.TURNED}"

    def mean_face(self) -> str:
        X, along = self.name("images"), 1 + self.in_columns("images")
        return f"{self.name('mean')} = sum({X}, {along}) / size({X}, {along})"

    def as_floats(self) -> str:
        return f"{self.name('images')} = double({self.name('images')})"

    def clipped(self) -> str:
        return f"{self.name('rebuilt')} = min(max({self.name('rebuilt')}, 0), 255)"

    def solving(self) -> list[str]:
        return [
            "[vectors, values] = eig((G + G') / 2)",
            "[values, order] = sort(diag(values), 'descend')",
            "values = values(1:k)",
            "vectors = vectors(:, order(1:k))",
        ]

    def first(self, count: int | str) -> str:
        V = self.name("eigenfaces")
        others = [":", ":"] if "eigenfaces" in self.style.as_pictures else [":"]
        places = (
            [*others, f"1:{count}"] if self.in_columns("eigenfaces") else [f"1:{count}", *others]
        )
        return f"{V} = {V}({', '.join(places)})"

    def normalised(self) -> str:
        V = self.name("eigenfaces")
        along = 1 if self.in_columns("eigenfaces") else 2
        squares = f"sum({V} .^ 2, {along})"
        if "eigenfaces" in self.style.as_pictures:
            squares = f"sum({squares}, {along + 1})"
        return f"{V} = {V} ./ sqrt({squares})"

    def for_display(self) -> str:
        V = self.name("eigenfaces")
        return f"shown = ({V} - min({V}(:))) / (max({V}(:)) - min({V}(:)))"

    def variances(self, weights: str) -> str:
        return f"{self.name('variances')} = var({weights})"

    def not_itself(self) -> str:
        return "distances(logical(eye(size(distances)))) = Inf"
