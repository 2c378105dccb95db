// Small texts that this browser keeps. Where storage is off or full, nothing is read and nothing is kept.

export const preferenceKey = (name: string): string => `stridescope:${name}`;

export function readPreference(name: string): string | undefined {
  try {
    return localStorage.getItem(preferenceKey(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined forgets it. Returns whether the change will outlast the visit. */
export function keepPreference(name: string, text: string | undefined): boolean {
  try {
    if (text === undefined) localStorage.removeItem(preferenceKey(name));
    else localStorage.setItem(preferenceKey(name), text);
    return true;
  } catch {
    return false;
  }
}
