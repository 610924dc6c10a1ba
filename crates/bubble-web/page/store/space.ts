// Protects the user's current work from a full storage quota.

import { warn } from "../ui/notice";
import type { Database } from "./database";
import type { History } from "./history";

/** All databases share one quota, so the undo steps of any of them can make room. */
const databases = new Set<Database>();

/**
 * Chromium frees deleted data in the background, and one deletion may not free it all. So when no undo
 * step is left, a save deletes the databases again, and tries again after each of these pauses.
 */
const PAUSES_MS = [250, 500, 1000, 2000];

export function shareQuota(database: Database): void {
  databases.add(database);
}

/** Saves `history`. While storage is full, it deletes old undo steps and tries again. */
export async function saveMakingRoom(database: Database, history: History): Promise<void> {
  const emptied = new Set<Database>();
  const pauses = [...PAUSES_MS];
  for (let isFull = await database.save(history); isFull; isFull = await database.save()) {
    const [largest] = [...databases].sort((a, b) => b.undoSize - a.undoSize);
    if (largest?.undoSize) {
      await largest.dropOlderSteps();
      emptied.add(largest);
    } else if (emptied.size > 0 && pauses.length > 0) {
      for (const other of emptied) await other.dropOlderSteps();
      await new Promise((resolve) => setTimeout(resolve, pauses.shift()));
    } else {
      // Nothing is left to delete. The steps are still in memory, so a later save can store them.
      for (const other of databases) other.keepAllSteps();
      return;
    }
  }
  for (const other of emptied) if (other !== database) await other.save();
  if (emptied.size > 0 && !database.hasFailed) {
    warn("The browser’s storage was full, so the oldest undo steps will not outlive a reload.");
  }
}
