"""Words that suggest what a heading or a cell is. They propose a reading or raise a doubt.

They cover the languages of the pages. A word that is missing should cost no more than a question.
"""

import re
from collections.abc import Sequence

from decisions.formats.cells import read_ordinal
from decisions.formats.text import key


def word(heading: str) -> str:
    """A heading without case, spaces or punctuation: "Response_ID" is "responseid"."""
    return re.sub(r"[\s_.'’():?¿؟*-]", "", key(heading[:200]))


def columns_of(row: Sequence[str], words: frozenset[str]) -> list[int]:
    """Those headed by one of the words, or by its plural."""
    titles = enumerate(map(word, row))
    return [at for at, title in titles if title in words or title.removesuffix("s") in words]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PEOPLE = _words(
    "expert respondent participant panellist panelist judge voter member rater person user experte "
    "experto attendee invitee teilnehmer who student subject evaluator reviewer "
    "decisionmaker from source truster trustor ego "
    "experta participante 专家 專家 الخبير خبير المشارك"
)
NAME = _words("name fullname yourname displayname nom nombre naam nome 姓名 الاسم")
PERSON = _PEOPLE | NAME | {person + "name" for person in _PEOPLE - {"user"}}
FIRST_NAME = _words("firstname givenname forename recipientfirstname vorname prénom")
LAST_NAME = _words("lastname surname familyname recipientlastname nachname apellido apellidos")
EMAIL = _words("email emailaddress mail youremail recipientemail username correo 邮箱")
ROLES = {
    **dict.fromkeys(_words("group grupo 组别 分组 المجموعة"), "group"),
    **dict.fromkeys(_words("round ronda 轮次 الجولة"), "round"),
    **dict.fromkeys(_words("criterion criterio 准则 المعيار"), "criterion"),
    **dict.fromkeys(_words("reason reasons why motivo 理由 السبب"), "reason"),
}
LANGUAGE = _words("language lang locale idioma lengua 语言 اللغة")
ID = _words("id # no nr number responseid recordid seat ballot 序号 编号") | {
    person + suffix for person in _PEOPLE for suffix in ("id", "no", "number")
}
KNOWN = PERSON | FIRST_NAME | LAST_NAME | EMAIL | ID | _words("timestamp startdate starttime")
SAYS_NAME = re.compile(r"\b(name|nom|nombre)\b|姓名", re.I)
# In a plain table "Progress" may well be an alternative, so these count only beside a date.
SURVEY_RECORD = _words(
    "status progress durationinseconds finished locationlatitude locationlongitude collectorid "
    "responseid respondentid totalpoints totalscore qrecaptchascore lastpage seed"
)
NOTE = _words(
    "note evidence rationale background source reference nota evidencia fuente "
    "注 註 备注 備註 注释 依据 证据 ملاحظة ملاحظات الأدلة"
)
REMARK = _words("reason reasons why comment comments note notes remark remarks comentarios 备注")
DESCRIPTION = NOTE | REMARK | _words(
    "evidencenote evidencesummary description detail definition summary descripción 说明 描述 الوصف"
)  # fmt: skip
SECTION = _words("section heading domain category theme topic area chapter sección 类别 القسم")
SUMMARY = _words("total totals sum mean average avg median grandtotal sd stdev stddev variance iqr")
MAYBE_SUMMARY = _words("min max minimum maximum n count range mode rank std standarddeviation")
# What Qualtrics writes of an answer that is nobody's. The channel is not translated.
TESTS = {
    "Status": ("survey preview", "survey test", "spam", "1", "2", "8"),
    "DistributionChannel": ("preview", "test"),
}
FROM = _words("from source truster trustor ego")
TO = _words("to target trustee trusts alter")
WEIGHT = _words("trust weight value")
FIRST = _words("a first left alternativea optiona itema alternative1 option1 item1")
SECOND = _words("b second right alternativeb optionb itemb alternative2 option2 item2")
ALTERNATIVE = _words(
    "alternative alternatives option options item candidate statement "
    "alternativa opción opciones ítem 方案 选项 条目 الخيار الخيارات البند"
)
ITEM = ALTERNATIVE | NAME | _words(
    "recommendation outcome indicator measure question text wording itemtext statementtext"
)  # fmt: skip
RANKS = _words("rank ranks ranking rankings order")
VALUE = _words("preference pref p ratio rank score rating value winner")
EQUAL = ("equal", "equally", "same", "tie", "both", "neither", "no preference", "undecided", "=")
COUNT = re.compile(
    r"^(n|num)$|\b(count|vote[rs]+|ballots|freq\w*|weight|number of|votos)\b|票数|人数|أصوات", re.I
)
BACKGROUND = re.compile(
    r"^_|(?<![a-z])(age|years?|experience|duration|time|id|index|code|number|complete|gender|"
    r"sex|confidence|expertise|familiarity|group|round|total|"
    r"edad|años|experiencia|antigüedad|código|sexo|género|confianza|grupo|ronda)(?![a-z])|"
    r"年龄|年限|工龄|经验|性别|编号|熟悉|总分|轮次|组别|العمر|سنوات|الخبرة|الجنس|المجموع|الجولة",
    re.I,
)
NUMBERS = re.compile(
    r"[^\w ]|_|scor|rat(e|ing)|point|pts|pun[kt]|stars|marks|grade|not[ae]|valor|分|درج|تقييم", re.I
)
FREE_TEXT = re.compile(r"(?<![a-z])(text|comments?|notes?)$", re.I)
ENGLISH = re.compile(
    r"\b(rank\w*|order|preferences?|priority|choices?|the|these|which|what|your?|please|of|to)\b",
    re.I,
)
BACKWARDS = re.compile(
    r"\b(least|worst|lowest|ascending|last|menos|menor|peor)\b|最不|最差|从低|أقل|أسوأ", re.I
)
DISTRUST = re.compile(
    r"[dm]istrust|desconf|\b(least|not|never|avoid|don.t|menos|nunca|no conf\w+|لا|عدم)\b|不信|أقل",
    re.I,
)
LEGEND = re.compile(r"\d ?[=＝]|. ?[=＝] ?\d")
NO_ANSWER = re.compile(
    r"\b(don.?t know|not know|unable|cannot|can.t|unsure|not sure|n/a|applicable|no opinion|"
    r"abstain\w*|prefer not|en blanco|ns/nc|no s[eé]|no sabe|abstención|لا أعرف|لا أدري|ممتنع)\b|"
    r"弃权|不知道|不清楚|无法|跳过|^\(空\)$|"
    r"^(under ?vote|over ?vote|skip(ped)?|blank|none|empty|missing|exhausted|"
    r"no (?:vote|choice|preference|ranking|selection))$",
    re.I,
)

# Worded scales, least first.
_LADDERS = [
    ladder.replace("neutral", middle).split(", ")
    for middle in ("neutral", "neither agree nor disagree")
    for ladder in (
        "strongly disagree, disagree, neutral, agree, strongly agree",
        "strongly disagree, somewhat disagree, neutral, somewhat agree, strongly agree",
        "strongly disagree, disagree, somewhat disagree, neutral, somewhat agree, agree, "
        "strongly agree",
        "strongly oppose, oppose, neutral, support, strongly support",
        "very poor, poor, fair, good, very good",
        "poor, fair, good, very good, excellent",
        "very poor, poor, fair, good, excellent",
        "very low, low, medium, high, very high",
        "not at all important, slightly important, moderately important, very important, "
        "extremely important",
    )
]
_STRENGTHS = {
    r"neutral|neither|moderate|medium|fair|average|^ok|maybe": 0,
    r"extremely|at all|excellent|essential|critical|terrible": 3,
    r"very|strongly|highly|completely|definitely": 2,
    r"somewhat|slightly|quite|rather|probably": 0.5,
    "": 1,
}
_NEGATIVE = re.compile(r"\b(un|dis|ine|ina|irr|not?\b|bad|poor|low|oppos|terrible)")


def ladder(words: set[str]) -> list[str] | None:
    return next((steps for steps in _LADDERS if words.issubset(steps)), None)


def strength(text: str) -> float:
    """Where "very unlikely" or "quite useful" may stand on a scale whose middle is 0."""
    size = next(size for pattern, size in _STRENGTHS.items() if re.search(pattern, text))
    return -size if _NEGATIVE.search(text) else size


def place(heading: str) -> int | None:
    """2 for "2nd choice", "rank2", "Site Choice 2 (12)", "2.ª opción" or "第二选择"."""
    if found := re.search("第([一二三四五六七八九十])(?:选择|志愿|名|位)", heading):
        return "一二三四五六七八九十".index(found[1]) + 1
    found = re.search(
        r"(?:choice|preference|rank|place|priority)[ _#]*(\d\d?)\b|"
        r"\b(\d\d?)(?:st|nd|rd|th|\.?[ªº])\b",
        heading,
        re.I,
    )
    return int(found[1] or found[2]) if found else read_ordinal(heading)
