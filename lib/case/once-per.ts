/** Remembers what is made of each object. Cases are never changed in place, so an unedited block stays the same object. */
export function oncePer<Key extends object>(make: (key: Key) => string): (key: Key) => string {
  const made = new WeakMap<Key, string>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}
