from decisions.reports.exports import EXPORTS
from tests.support.browser import assert_accessible, chromium, open_page


def test_the_pages_open_offline_on_a_phone_and_are_accessible(record, tmp_path):
    action = {"what": "Launch from the school car park", "owner": "Coastguard", "time": "14:30"}
    record["meeting"]["decision"]["actions"] = [action]
    with chromium() as browser:
        for name, scheme in ("brief.html", "dark"), ("report.html", "light"):
            (tmp_path / name).write_bytes(EXPORTS[name].build(record))
            phone = {"viewport": {"width": 320, "height": 640}}
            page = open_page(browser, phone, color_scheme=scheme, offline=True)
            page.goto((tmp_path / name).as_uri())
            if name == "report.html":
                page.get_by_text("Show the figures").first.click()
                assert page.get_by_role("table", name="Ranking: the figures").is_visible()
            assert page.errors == []
            assert_accessible(page)
