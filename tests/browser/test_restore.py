"""A phone that stays open while its server is restored from a backup."""

from tests.support.phone import seated
from tests.support.site import Site


def test_an_answer_that_a_restore_took_back_is_asked_for_again(new_page, tmp_path):
    with Site(tmp_path) as site:
        site.serve()
        meeting = site.moderator().create()
        meeting.open()
        phone, expert = seated(new_page, site, meeting)
        site.run("backup", tmp_path / "backup")
        phone.rank("Boats").saved()
        site.run("restore", tmp_path / "backup")
        phone.at("first").rank("Medics").saved()
        assert expert.state()["answer"]["ranking"] == ["Medics"]
