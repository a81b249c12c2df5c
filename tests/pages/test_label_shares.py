"""The sentence on what each eigenface carries says what is true of the set."""

from dataclasses import replace

import numpy as np
import pytest

from pages.view.label_shares import rows, sentence
from pca_core import load_dataset


def said(dataset):
    return sentence(dataset).replace("\u00a0", " ")


def test_it_agrees_with_the_textbook_only_where_the_set_does(orl, yale):
    assert "person first leads in weight 4, with 68 %" in said(load_dataset("orl-relit"))
    assert "here the person explains 65 % of weight 1, and lighting only 26 %" in said(yale)
    assert "“subject” explains 91 % of weight 1" in said(orl)


def test_shuffled_labels_are_said_to_be_chance(orl):
    shuffled = np.random.default_rng(0).permutation(orl.labels["subject"])
    assert said(replace(orl, labels={"subject": shuffled})).startswith("No label explains much")


@pytest.mark.parametrize("values", [np.zeros(400, int), np.arange(400)])
def test_a_label_that_forms_no_groups_gets_no_bars(orl, values):
    assert rows(replace(orl, labels={"batch": values})) == []
