import itertools
import random

import pytest

from decisions.words import short_labels
from decisions.words.labels import text_width

SIDES, CREWS = ("north", "south", "east", "west"), ("army", "civil", "volunteer")
FAMILIES = {
    "Build a temporary flood barrier along the {} bank of the river, using {} engineers": (
        SIDES,
        CREWS,
    ),
    "{} {} teams move to the high ground before nightfall and wait there for orders": (
        SIDES,
        CREWS,
    ),
    "在洪水到来之前沿着河流的{}岸修建一道临时防洪堤并且由{}工程队负责全部施工和维护": (
        "东南西北",
        ("军队", "民间", "志愿"),
    ),
    "بناء حاجز مؤقت للفيضانات على طول الضفة {} من النهر بمساعدة فرق {} قبل حلول الليل": (
        ("الشمالية", "الجنوبية", "الشرقية", "الغربية"),
        ("الجيش", "البلدية", "التطوع"),
    ),
    "https://example.org/plans/flood/response/{}/revision/{}/final-approved-version": (
        ("1204", "1205", "77", "9"),
        "abc",
    ),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_labels_keep_the_words_in_which_long_names_differ(family):
    differences = list(itertools.product(*FAMILIES[family]))
    labels = short_labels([family.format(*words) for words in differences])
    assert len(set(labels)) == 12
    for label, words in zip(labels, differences, strict=True):
        assert all(word in label for word in words), label
        assert text_width(label) <= 32


def test_a_name_that_fits_stays_and_one_that_differs_early_keeps_its_beginning():
    names = [
        "Boats",
        "Evacuate the lower town before the river reaches the bridge",
        "Evacuate the lower town before the river reaches the bridge, but not the hospital",
        "Open the spillway gates tonight and warn the farms downstream",
    ]
    assert short_labels(names) == [
        "Boats",
        "Evacuate the lower town… bridge",
        "Evacuate the… bridge, but not…",
        "Open the spillway gates tonight…",
    ]


def test_labels_differ_and_fit_whatever_the_names():
    draw = random.Random(1)
    words = ["a", "dam", "dam…", "(2)", " ", "e\u0301" * 9, "水", "سد", "x" * 30, "12345678"]
    for _ in range(200):
        stem, width = draw.choices(words, k=draw.randint(0, 9)), draw.randint(10, 40)
        names = sorted({" ".join(stem + draw.choices(words, k=5)) for _ in range(20)})
        labels = short_labels(names, width)
        assert len(set(labels)) == len(names)
        assert max(map(text_width, labels)) <= width


def test_a_number_keeps_the_word_before_it():
    names = [f"Build a temporary flood wall in sector {n} with the army engineers" for n in (6, 7)]
    assert "sector 7" in short_labels(names)[1]
