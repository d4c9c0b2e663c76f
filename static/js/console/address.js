// @ts-check
// The server's address on the console: what follows it, and the choice where there are several.
import { followAddress } from "../shared/address.js";
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { openDialog } from "./dialog.js";
import { page } from "./meeting.js";
import { button } from "./parts.js";

/** @type {import("../shared/address.js").Address} */
export const address = { ...page.address };
/** @type {Set<() => void>} */
const followers = new Set();

const look = followAddress(page.id, "moderator", page.address, (next) => {
  Object.assign(address, next);
  for (const follower of followers) follower();
});

/** @param {() => void} react */
export const onAddress = (react) => followers.add(react);

export const unreachable = () => address.unreachable && h(".notice.warn.stack.tight",
  h("p", h("strong", _("Phones cannot open this link.")), " ", address.follows_network
    ? _("This computer is on no network that they can join. Connect it to the room’s Wi-Fi, and the QR code will follow.")
    : _("It works only on this computer. To let phones on the same network in, stop the server and start it again with:")),
  !address.follows_network && h("code", "--host 0.0.0.0"));

/** @param {import("../shared/address.js").Choice} choice */
const offered = ({ ip, adapter, kind, current }) => h("label.check",
  h("input", { type: "radio", name: "ip", value: ip, checked: current, required: true }),
  h("span", h("strong", ip), " ",
    h("span.hint", kind === "vpn" ? _("%(adapter)s, only for phones on this VPN", { adapter }) : adapter)));

function pick() {
  openDialog({
    title: _("Address for phones"),
    body: [
      h("p", _("Choose the network that the phones are on. QR codes and new links follow it, in every meeting on this server. Links that were already sent keep their address.")),
      h("fieldset", h("legend", _("This server’s addresses")), address.choices.map(offered)),
    ],
    submit: _("Use this address"),
    run: ({ ip }) => api("PUT", "/address", { ip }).finally(look),
  });
}

export const otherAddress = () =>
  address.choices.some(({ current }) => !current) && button(_("Use another address"), pick, ".small");
