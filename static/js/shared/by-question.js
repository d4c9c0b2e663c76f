// @ts-check
// Each question has its own count of rounds, and what a browser keeps about one must never turn up in another.

/**
 * The name to keep it under. The first question's is bare, as earlier releases wrote it, so what
 * waited through an upgrade is found, and a window that is still on the old release shares it.
 * @param {string} name
 * @param {{question: {number: number}}} state
 */
export const byQuestion = (name, { question }) => (question.number === 1 ? name : `${name}:${question.number}`);

/**
 * A round as people are told it: counted from 1 in its question.
 * @type {(state: {agenda: {rounds: number[]}[]}, round: number) => number}
 */
export const ordinal = ({ agenda }, round) => (agenda.find(({ rounds }) => rounds.includes(round))?.rounds.indexOf(round) ?? round - 1) + 1;
