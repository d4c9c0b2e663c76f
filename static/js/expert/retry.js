// Trying again until the server has spoken.

const LONGEST_PAUSE = 8000;

/** Runs `attempt(again)` one at a time. An error that may pass is retried, sooner on waking. */
export class Retrier {
  failures = 0;
  /** A busy server has said when to come back. */
  notBefore = 0;

  constructor(attempt, onFailure) {
    Object.assign(this, { attempt, onFailure });
    addEventListener("online", () => this.hurry());
    document.addEventListener("visibilitychange", () => document.hidden || this.hurry());
  }

  hurry() {
    if (this.failures && performance.now() >= this.notBefore) this.run();
  }

  async run() {
    this.wanted = true;
    if (this.running) return;
    clearTimeout(this.timer);
    this.running = true;
    try {
      while (this.wanted) {
        this.wanted = false;
        await this.attempt(this.failures > 0);
        this.failures = 0;
      }
    } catch (error) {
      if (error.status === undefined) throw error;
      // At random, so that a whole hall does not come back in the same instant.
      const pause = Math.min(LONGEST_PAUSE, 1000 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
      this.timer = setTimeout(() => this.run(), pause + error.pause);
      this.notBefore = performance.now() + error.pause;
      this.onFailure(error);
    } finally {
      this.running = false;
    }
  }
}

/** Whether the server has turned down the thing itself, so that sending it again is no use. */
export const refused = (error) => [400, 409, 413, 422].includes(error.status);
