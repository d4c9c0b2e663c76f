// @ts-check
// What a browser keeps about one question must never turn up in another.

/**
 * The name to keep it under. The first question's is bare, as earlier releases wrote it, so what
 * waited through an upgrade is found, and a window that is still on the old release shares it.
 * @param {string} name
 * @param {{question: {number: number}}} state
 */
export const byQuestion = (name, { question }) => (question.number === 1 ? name : `${name}:${question.number}`);
