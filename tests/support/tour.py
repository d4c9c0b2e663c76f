"""A walk through every page, view and dialog of a full meeting, in any language.

It knows no label, so the meeting is moved on through the API, and every button is pressed while
the page's writes are held back. Nothing that it types has a Latin letter.
"""

from itertools import pairwise

from tests.support.browser import DESKTOP, PHONE
from tests.support.pages import sign_in
from tests.support.phone import Phone

CHINESE = {
    "titles": ["先执行哪个救援方案？", "资助哪两项行动？", "今晚执行哪些措施？"],
    "options": ["派出救生艇", "医疗队进驻安置点", "无人机侦察"],
    "criteria": ["生命", "时间"],
    "groups": ["消防", "水文"],
    "name": "专家",
    "remark": "泄洪会淹没唯一的撤离道路。",
}
VIEWS = [[0, 1, 2]] * 4 + [[1, 0, 2]] * 4 + [[2, 1, 0]]
_PRESS_UNTIL_A_DIALOG = """async (pressed) => {
  const [real, reads, open] = [fetch, [], () => document.querySelector("dialog[open]")];
  open()?.close();
  window.fetch = (url, how) => {
    if (how?.method !== "GET") return new Promise(() => {});
    reads.push(real(url, how));
    return reads.at(-1).then((reply) => reply.clone());
  };
  for (const button of document.querySelectorAll("main button, .bar button")) {
    if (open() || !button.checkVisibility() || pressed.includes(button.textContent)) continue;
    pressed.push(button.textContent);
    button.click();
    if (reads.length) await Promise.allSettled(reads.splice(0).map(async (r) => (await r).text()));
    await new Promise((done) => setTimeout(done, 20));
  }
  window.fetch = real;
  return [pressed, Boolean(open())];
}"""


class Tour:
    """`look(page, name)` is called at each stop."""

    def __init__(self, site, new_page, locale, look, typed=CHINESE, desk=DESKTOP, hand=PHONE):
        self.site, self.look, self.typed = site, look, typed
        self.desk = sign_in(new_page(desk, locale=locale), site, typed["name"])
        self.wall = new_page(DESKTOP, locale=locale)
        self.hand = new_page(hand, locale=locale)
        self.pressed = []
        for page in self.desk, self.wall, self.hand:
            page.emulate_media(reduced_motion="reduce")

    def stop(self, page, name):
        page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        page.evaluate("new Promise(requestAnimationFrame)")
        self.look(page, name)

    def visit(self, page, path, name):
        page.goto(self.site.url + path, wait_until="networkidle")
        self.stop(page, name)

    def dialogs(self, page, name):
        """Press each button that has not been pressed before, and look at what it opens."""
        while True:
            self.pressed, opened = page.evaluate(_PRESS_UNTIL_A_DIALOG, self.pressed)
            if not opened:
                return
            self.stop(page, f"{name} dialog {len(self.pressed)}")

    def room(self, name, step):
        """All three screens, once they have caught up."""
        if step:
            Phone(self.hand).at(step)
        self.stop(self.hand, f"phone {name}")
        self.desk.goto("about:blank")
        self.desk.goto(f"{self.site.url}/meetings/{self.meeting.id}")
        self.desk.locator(".stage").wait_for()
        for link in self.desk.locator("#views a:visible").evaluate_all(
            "(a) => a.map((l) => l.hash)"
        ):
            self.desk.evaluate("(hash) => (location.hash = hash)", link)
            self.desk.locator(f"#views [aria-current][href='{link}']").wait_for()
            self.desk.wait_for_timeout(100)
            self.stop(self.desk, f"console {name} {link[1:]}")
            self.dialogs(self.desk, f"console {name} {link[1:]}")
        self.stop(self.wall, f"projector {name}")

    def walk(self):
        typed, options, remark = self.typed, self.typed["options"], self.typed["remark"]
        first, second, third = typed["titles"]
        meeting = self.meeting = self.site.moderator(typed["name"]).create(
            first,
            options,
            groups=typed["groups"],
            briefing=remark,
            settings={"clusters": 2},
            suggesting=True,
            questions=[
                {
                    "title": second,
                    "alternatives": options,
                    "criteria": [{"name": name, "weight": 1} for name in typed["criteria"]],
                },
                {"title": third, "alternatives": options, "kind": "rate", "scale": [1, 9]},
            ],
        )
        for path in "/", "/?code=000000", f"/j/{meeting.code}", "/sign-in", "/404", "/enter#0":
            self.visit(self.hand, path, f"phone page {path[:3]}")
        self.visit(self.hand, f"/m/{meeting.id}", "phone without a seat")
        self.wall.goto(meeting.call("POST", "/screen-link")["link"])
        experts = [
            meeting.join(f"{typed['name']} {at}", group=typed["groups"][at % 2])
            for at in range(len(VIEWS))
        ]
        own, others = experts[-1], experts[:-1]
        for truster, trusted in pairwise(experts):
            truster.call("PUT", "/trust", {trusted.id: 0.9})
        own.call("POST", "/suggestions", {"text": remark})
        Phone(self.hand).sit(self.site, own)
        self.room("lobby", "lobby")
        self.dialogs(self.hand, "phone lobby")

        meeting.open(seconds=3000)
        own.call("POST", "/objections", {"text": remark})
        self.hand.reload()
        self.room("first round", "first")
        for expert, view in zip(experts, VIEWS, strict=True):
            expert.rank(*(options[at] for at in view), reason=remark)
        Phone(self.hand).at("answered")
        self.stop(self.hand, "phone saved")
        meeting.close()
        self.room("result", "result")
        meeting.open()
        meeting.call("POST", "/updates", {"text": remark})
        self.hand.locator("[data-screen]:not([data-screen=result])").wait_for()
        self.stop(self.hand, "phone later round")
        for expert in others:
            expert.rank(*options)
        own.rank(*reversed(options))
        meeting.close()
        self.room("second result", "result")
        meeting.decide(options[0], remark)

        meeting.open()
        Phone(self.hand).at("first")
        self.stop(self.hand, "phone criteria")
        for at, expert in enumerate(experts):
            given = dict(zip(options, (5, 3, 1 + at % 3), strict=True))
            expert.answer({"criteria": dict.fromkeys(typed["criteria"], given), "scale": [1, 5]})
        meeting.close()
        self.room("criteria", "result")
        meeting.decide(options[0], remark)

        meeting.open()
        self.hand.locator(".item").first.wait_for()
        self.stop(self.hand, "phone rating")
        for at, expert in enumerate(experts):
            ratings = dict(zip(options, (8, 1 + at % 2 * 8, 2), strict=True))
            expert.answer({"ratings": ratings, "comments": {options[1]: remark}})
        meeting.close()
        self.room("ratings", "result")
        meeting.open()
        self.hand.locator(".item").first.wait_for()
        self.stop(self.hand, "phone rating again")
        meeting.decide(options[:1], remark)
        self.room("ended", "over")
        self.dialogs(self.hand, "phone ended")
        self.visit(self.hand, f"/m/{meeting.id}/leave", "phone leaving")

        for path in "", "/new", "/import", f"/{meeting.id}/report":
            self.visit(self.desk, f"/meetings{path}", f"meetings {path[-6:]}")
        self.visit(self.desk, "/account", "account")
        self.visit(self.desk, "/meetings/import", "import")
        rows = [[typed["name"], *options], *([f"{typed['name']} {n}", n, 3, 5] for n in (1, 2, 4))]
        table = "\n".join(",".join(map(str, row)) for row in rows).encode()
        self.desk.locator("[type=file]").set_input_files(
            {"name": f"{typed['name']}.csv", "mimeType": "text/csv", "buffer": table}
        )
        self.desk.locator(".mapping").wait_for()
        self.stop(self.desk, "import preview")
