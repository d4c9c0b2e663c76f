// @ts-check
// The copies of seats' pages that offline.js keeps. Plain HTTP has no `caches`, and so no copies.

/**
 * Called before this browser's seat can change hands, since the reply that says it has may be lost.
 * A window that is still open at the old seat then writes to a cache that nobody can find.
 * @param {(name: string) => boolean} unwanted
 */
export async function forgetCopies(unwanted = () => true) {
  try {
    await Promise.all((await caches.keys()).filter(unwanted).map((name) => caches.delete(name)));
  } catch {
    // A browser that refuses storage has kept nothing.
  }
}
