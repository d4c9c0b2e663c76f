// @ts-check
// The address at which phones reach the server. It changes when the server joins another network.
import { api, ApiError } from "./api.js";

const POLL = 3000;

/**
 * @typedef {{ip: string, adapter: string, kind: "network" | "vpn", current: boolean}} Choice
 * @typedef {{url: string, unreachable: boolean, follows_network: boolean, choices: Choice[]}} Address
 */

/**
 * Call `react` with the address that the page was served with, and again whenever it changes.
 * @param {string} meeting
 * @param {"moderator" | "screen"} role
 * @param {Address} served
 * @param {(address: Address) => void} react
 * @returns {() => Promise<void>} a way to look for a change at once
 */
export function followAddress(meeting, role, served, react) {
  let shown = JSON.stringify(served);
  let asked = 0;
  let timer = 0;

  async function look() {
    clearTimeout(timer);
    const turn = ++asked;
    try {
      const address = await api("GET", `/meetings/${meeting}/address?as=${role}`);
      if (turn === asked && JSON.stringify(address) !== shown) {
        shown = JSON.stringify(address);
        react(address);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // The page says for itself that it has lost the server, or its right to the meeting.
      if ("status" in error && error.status === 404) return;
    }
    if (turn === asked) timer = setTimeout(look, POLL);
  }

  react(served);
  if (served.follows_network) timer = setTimeout(look, POLL);
  return look;
}

/**
 * The query is only there so that a browser fetches the picture again when its link has changed.
 * @param {string} meeting
 * @param {string} link
 */
export const qrSource = (meeting, link) => `/meetings/${meeting}/qr.svg?${new URLSearchParams({ link })}`;
