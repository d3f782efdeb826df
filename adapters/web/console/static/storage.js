// withStorage returns the result of access, or null if the browser blocks its storage or the storage is full.
export function withStorage(access) {
  try {
    return access();
  } catch {
    return null;
  }
}
