// The meeting's moderators, and which of them has the chair.
import { api } from "../shared/api.js";
import { h, named } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { openDialog } from "./dialog.js";
import { acting } from "./feedback.js";
import { showLinks } from "./links.js";
import { call, isOver, now, page } from "./meeting.js";
import { badge, button, card, field, select } from "./parts.js";
import { region } from "./patch.js";

async function inviteModerator() {
  const { link } = await api("POST", "/moderators/invitations");
  showLinks(_("Invitation for a new moderator"),
    _("One person can make an account with it, within two days. Then add them here as a deputy."), [{ link }]);
}

async function addDeputy() {
  const others = (await api("GET", "/moderators")).filter((name) => !now.state.moderators.includes(name));
  openDialog({
    title: _("Add a deputy"),
    body: [
      h("p", _("From now on a deputy sees all that you see, and can do all that you can but delete the meeting. They find it in their own list of meetings.")),
      others.length
        ? field(_("Moderator"), select("name", others.map((name) => [name, name])))
        : h("p.notice", _("Nobody else has a moderator’s account yet. Invite someone first.")),
      h(".row", button(_("Invite a new moderator"), acting(inviteModerator), ".small")),
    ],
    submit: others.length > 0 && _("Add the deputy"),
    async run({ name }) {
      await call("POST", "/deputies", { name });
      return _("%(name)s is now a deputy.", { name });
    },
  });
}

function team({ moderators, owner, chair, over }) {
  const handTo = (name) => acting(() => call("PUT", "/chair", { name }), _("%(name)s now has the chair.", { name }));
  const remove = (name) => acting(() => call("POST", "/deputies/remove", { name }), _("%(name)s is no longer a deputy.", { name }));
  const member = (name) => h("li.offer",
    h("div", h("strong", named(name)), name === page.me && ` ${_("(you)")}`, " ", name === chair && badge(_("Chair"), "good")),
    name !== chair && h(".row",
      !over && (name === page.me
        ? button(_("Take the chair"), handTo(name), ".small")
        : button(_("Hand over the chair"), handTo(name), ".small", name)),
      name !== owner && name !== page.me && button(_("Remove"), remove(name), ".small", name)));
  return moderators.map(member);
}

export function teamCard() {
  const pick = (state) => ({ moderators: state.moderators, owner: state.owner, chair: state.chair, over: isOver(state) });
  return card(_("Moderators"),
    h("p.hint", _("Any of them can run the meeting, so it goes on if you drop out. The chair says who is leading; a handover takes effect at once.")),
    region("ul.entries", pick, team),
    h(".row", button(_("Add a deputy"), acting(addDeputy), ".small")));
}
