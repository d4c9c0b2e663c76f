// A moderator's password, links for other moderators, and API tokens.
import { api } from "../shared/api.js";
import { announce, fill, h } from "../shared/dom.js";
import { _, timeText } from "../shared/words.js";
import { showSecret } from "./copying.js";
import { attempt, offerToReveal, onSubmit } from "./forms.js";

const [change, invite, reset, tokens] = ["change-password", "invite", "reset", "tokens"]
  .map((id) => document.getElementById(id));

offerToReveal(change);
onSubmit(change, async ({ old, password }) => {
  const status = fill(change.querySelector("[role=status]"));
  await api("PUT", "/password", { old: old.value, new: password.value });
  change.reset();
  password.type = "password";
  old.parentElement.hidden = false;
  document.getElementById("password-state").textContent = _("Changing it signs you out of every other browser, and ends your API tokens and any unused links that you made.");
  for (const ended of document.querySelectorAll(".secret")) ended.hidden = true;
  fill(status, _("Your password is saved."));
  await attempt(alert, listTokens);
});

change.addEventListener("input", () => fill(change.querySelector("[role=status]")));

onSubmit(invite, async () => {
  const { link } = await api("POST", "/moderators/invitations");
  showSecret(invite, _("Send this link to one person. It works once, for two days."), link);
});

onSubmit(reset, async ({ other }) => {
  const name = other.value;
  const { link } = await api("POST", "/moderators/password-links", { name });
  showSecret(reset, _("Send this link to %(name)s alone. It works once, for two days, and replaces any earlier one.", { name }), link);
});

onSubmit(tokens, async () => {
  const { token } = await api("POST", "/tokens");
  showSecret(tokens, _("Your new token. Copy it now: it is not shown again."), token);
  await listTokens();
});

const alert = tokens.querySelector("[role=alert]");

async function revoke(id) {
  await api("DELETE", `/tokens/${id}`);
  tokens.querySelector(".secret").hidden = true;
  tokens.querySelector("p > button").focus();
  announce(_("The token no longer works."));
  await listTokens();
}

async function listTokens() {
  fill(tokens.querySelector("ul"), (await api("GET", "/tokens")).map(({ id, created_at }) => {
    const label = _("Token %(id)s, made %(when)s", { id, when: timeText(created_at) });
    const onclick = () => attempt(alert, () => revoke(id));
    return h("li", label,
      h("button.small.danger", { type: "button", onclick, "aria-label": `${_("Revoke")}: ${label}` }, _("Revoke")));
  }));
}

attempt(alert, listTokens);
