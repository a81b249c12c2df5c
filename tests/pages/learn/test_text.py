"""The lesson's code prints what its text says, and no piece of a chapter is missing."""

import re

import numpy as np
import pytest
from sklearn.decomposition import PCA

from pages.browser.naming import in_bytes
from pages.browser.parts import Parts
from pages.learn.chapter_view import GLOSSARY, LABS, TERM, chapter_view, lab_alone
from pages.site.prose import prose
from pages.view.blocks import Question
from pages.view.choices import Choices
from pages.view.credit import credit
from pca_core.datasets import cached_dataset
from pca_core.diagnosis.practice import practice_faces
from pca_core.lesson import chapters
from pca_core.lesson.chapters import CHAPTERS, UNNUMBERED
from pca_core.lesson.colour import both_ways
from pca_core.lesson.solvers import matrix_bytes
from pca_core.runtime.paths import ASSETS, PAGES
from tests.pages.views import said, walk

TAUGHT = [name for name in CHAPTERS if name not in UNNUMBERED]


@pytest.mark.parametrize("name", TAUGHT)
def test_the_code_prints_what_its_comments_say(name, capsys):
    code = CHAPTERS[name].steps["code"].text.removeprefix("```python").removesuffix("```")
    exec(code, {})
    claimed = re.findall(r"print\(.*  # (.*)", code)
    printed = capsys.readouterr().out.splitlines()
    assert claimed
    assert printed == claimed * (len(printed) // len(claimed) or 1)


@pytest.mark.parametrize("name", TAUGHT)
def test_a_chapter_has_labs_and_a_question_with_one_answer(name):
    *labs, code, question = CHAPTERS[name].steps.values()
    assert labs and all(step.key in LABS for step in labs)
    assert (code.key, question.key) == ("code", "question")
    assert sorted(option.right for option in question.options) == [False, False, True]


def test_every_linked_term_is_defined_and_every_definition_is_used():
    text = "".join(file.read_text("utf-8") for file in (ASSETS / "lesson").glob("*.md"))
    prose = re.sub(r"```python.*?```", "", text, flags=re.DOTALL)
    linked = {" ".join(term.lower().split()) for _, term in TERM.findall(prose)}
    assert linked <= set(GLOSSARY)
    sources = [*PAGES.rglob("*.py"), *PAGES.rglob("*.js")]
    on_pages = "".join(file.read_text("utf-8") for file in sources).lower()
    assert [term for term in set(GLOSSARY) - linked if term not in on_pages] == []


def test_yales_matrices():
    assert [in_bytes(matrix_bytes(side)) for side in (243 * 320, 165)] == ["48.37 GB", "218 kB"]


def chapter(name, dataset, **link):
    return list(walk(chapter_view(name, dataset, Choices(link))))


def text_of(name, dataset, **link):
    return said(chapter_view(name, dataset, Choices(link)))


def test_chapters_stay_true_on_digits(orl):
    digits = cached_dataset("digits")
    (part,) = (block for block in chapter("compression", digits) if isinstance(block, Parts))
    assert "{perFace} bytes" in part.options["formula"]
    for name, claim in [("rank", "does not fall to zero"), ("point", "share a background")]:
        assert [claim in text_of(name, dataset) for dataset in (orl, digits)] == [True, False]


def test_only_marked_words_follow_the_set():
    text = text_of("today", cached_dataset("digits"))
    assert "FaceNet (Schroff" in text and "(2006) rebuilt faces" in text
    assert "Projecting turns a digit" in text and "eigendigits" in text


@pytest.mark.parametrize("name", TAUGHT)
def test_no_mark_is_left_on_screen(name, orl):
    assert not re.search(r"~(eigen|face|photo|grey)", text_of(name, orl), re.IGNORECASE)


def test_only_neighbours_that_agree_are_said_to_form_a_streak(orl):
    for dataset, is_streak in [(orl, True), (cached_dataset("digits"), False)]:
        assert ("a narrow streak" in text_of("point", dataset)) == is_streak


def test_a_right_no_is_not_answered_with_yes(orl):
    (question,) = (block for block in chapter("today", orl) if isinstance(block, Question))
    assert question.answers["No"].text.startswith("**Right.**")


def test_the_lab_that_uploads_asks_for_no_file_in_a_frame(orl):
    choices = Choices({"step": "diagnosis", "bare": "1"})
    assert "eigenfaces --diagnose" in said(lab_alone("yourself", orl, choices))


@pytest.mark.parametrize("name", ["point", "faces", "trick", "rank"])
def test_only_what_is_shrunk_is_called_so(name, orl):
    assert "shrunk" in said(chapter_view(name, orl, Choices()))
    assert "shrunk" not in said(chapter_view(name, cached_dataset("digits"), Choices()))


def test_colour_for_all_three_beats_each_channel_from_as_many_weights():
    made = both_ways()
    tiles = made.photo.reshape(32, 4, 32, 4, 3).swapaxes(1, 2).reshape(1024, 48).astype(float)
    reference = PCA(6, svd_solver="full").fit(tiles)
    error = np.sqrt(
        np.square(reference.inverse_transform(reference.transform(tiles)) - tiles).mean()
    )
    assert made.error(made.together) == pytest.approx(error)
    assert error < made.error(made.by_channel) < 2 * error


def test_two_steps_with_one_key_are_an_error():
    with pytest.raises(ValueError, match="Two steps have the key 'mean'"):
        chapters._chapter("# Title\nIdea.\n## One {mean}\nText.\n## Two {mean}\nText.\n")


def test_steps_with_one_key_in_two_chapters_are_an_error():
    source = "# Title\nIdea.\n## Code {code}\nText.\n## One {mean}\nText.\n"
    with pytest.raises(ValueError, match="Two steps have the key 'mean'"):
        chapters._chapters({"first": source, "second": source})


def test_the_glossary_has_no_lab(orl):
    assert not any(isinstance(block, Parts) for block in walk(chapter("glossary", orl)))


def test_the_glossary_has_the_words_of_the_other_pages():
    words = {"probe", "enrol", "residual", "false accept", "training set", "outlier", "face space"}
    assert words <= set(GLOSSARY)


def test_the_site_colours_python_and_escapes_it():
    html = prose("```python\nimport a  # <b>\n```")
    assert '<span class="py-kn">import</span>' in html and "&lt;b&gt;" in html


def test_the_practice_faces_are_not_said_to_be_reduced():
    assert "100 images" in credit(practice_faces()) and "reduced" not in credit(practice_faces())
