"""The words by which a column's heading says what it holds."""

import re

from decisions.formats.text import key


def word(heading: str) -> str:
    """A heading without case, spaces or punctuation: "Response_ID" is "responseid"."""
    return re.sub(r"[\s_.'’()-]", "", key(heading))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ROLES = "expert respondent participant panellist panelist judge voter member rater person user"
ROLE = _words(_ROLES + " experte experto who student subject evaluator reviewer decisionmaker")
NAME = _words("name fullname yourname displayname whatisyourname? nom nombre naam nome 姓名") | {
    role + "name" for role in ROLE - {"user"}
}
FIRST_NAME = _words("firstname givenname forename recipientfirstname")
LAST_NAME = _words("lastname surname familyname recipientlastname")
EMAIL = _words("email emailaddress mail youremail recipientemail username")
ID = _words("id # no nr number responseid seat") | {
    role + suffix for role in ROLE for suffix in ("id", "no", "number")
}
IDENTITY = ROLE | NAME | FIRST_NAME | LAST_NAME | EMAIL | ID
# Over numbers, and after the first column, these are alternatives: "Yes, No" or "Email, Phone".
ALSO_ALTERNATIVES = EMAIL | _words("no name user member person seat student subject who")
TIME = _words(
    "timestamp zeitstempel horodateur marcatemporal starttime completiontime lastmodifiedtime "
    "startdate enddate recordeddate"
)
# Only in a survey tool's export: in a plain table "Progress" may well be an alternative.
SURVEY_RECORD = _words(
    "status ipaddress progress durationinseconds finished externalreference locationlatitude "
    "locationlongitude distributionchannel userlanguage collectorid customdata1 responseset "
    "externaldatareference totalpoints totalscore quizfeedback qrecaptchascore"
)
ROUND = _words("round")
REASON = _words("reason reasons why")
REMARK = REASON | _words("comment comments note notes remark remarks")
SUMMARY = _words("total totals sum mean average median grandtotal total: average:")

FIRST = _words("a first left alternativea optiona itema alternative1 option1 item1")
SECOND = _words("b second right alternativeb optionb itemb alternative2 option2 item2")
ALTERNATIVE = _words("alternative alternatives option options item candidate")
# A long table's last heading, and the values that it announces.
VALUE = {
    "preference": "preferences",
    "pref": "preferences",
    "p": "preferences",
    "ratio": "ratios",
    "rank": "ranks",
    "score": "scores",
    "rating": "scores",
    "value": None,
}

FROM = _words("from source truster trustor ego")
TO = _words("to target trustee trusts alter")
TRUST = _words("trust weight value")
