// Waiting for a condition, with a deadline that only a failure reaches.

import { setTimeout } from "node:timers/promises";

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** Resolves with the first truthy result of `probe`. */
export async function until(what, probe) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(40)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`gave up waiting until ${what}`);
}
