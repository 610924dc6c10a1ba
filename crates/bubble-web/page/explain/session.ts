// A short text outlives a reload of its tab. Where storage is refused, only that is lost.

const KEY = "bubble.text";

export function recall(): string | undefined {
  try {
    return sessionStorage.getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(text: string): void {
  try {
    sessionStorage.setItem(KEY, text);
  } catch {
    // The text is still in the box.
  }
}
