"""In a pseudo-language that has no Latin letter, no page shows one."""

import re

from tests.support.pseudo import write_pseudo_language
from tests.support.site import Site
from tests.support.tour import Tour

# Babel knows its lists and dates, which have no Latin letter either.
PSEUDO = "uk"
SHOWN = """() => {
  const apart = "script, style, noscript, code, [translate=no], [translate=no] *";
  const parts = document.querySelectorAll(`body *:not(${apart})`);
  return [document.title, ...[...parts].flatMap((part) => [
    ...["aria-label", "title", "placeholder", "alt"].map((name) => part.getAttribute(name)),
    ...[...part.childNodes].map((node) => (node instanceof Text ? node.data : null)),
  ])].join(" ");
}"""
# The product's name, addresses, meeting codes, capitals such as PDF, and the clusterings' names.
SAME_EVERYWHERE = r"\S*(kmeans|twd)|Consensus Room|http\S+|[\d.]+:\d+\S*|\b[A-Z\d]+\b|\.csv"


def test_no_page_view_or_dialog_has_english_left(new_page, tmp_path):
    write_pseudo_language(tmp_path, PSEUDO)
    stops, english = [], {}

    def look(page, name):
        text = re.sub(SAME_EVERYWHERE, "", page.evaluate(SHOWN))
        assert "жж" in text, name
        stops.append(name)
        for word in re.findall(r"[A-Za-z]{2,}", text):
            english.setdefault(word, name)

    with Site(tmp_path, LSGDM_TRANSLATIONS=str(tmp_path)) as site:
        site.serve()
        Tour(site, new_page, PSEUDO, look).walk()
    assert not english, "\n".join(f"{word}: {name}" for word, name in english.items())
    assert sum("dialog" in name for name in stops) > 20
