// The address says what is shown, as in #ask?q=…, and never changes what was taught.

/** Returns the name of the view in the address, and its fields. */
export function current() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { view, fields: Object.fromEntries(new URLSearchParams(query)) };
}

/** Returns the address of a view. Empty fields are left out. */
export function address(view, fields = {}) {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return query.size ? `#${view}?${query}` : `#${view}`;
}

/** Goes to an address. If it is the current one, its view is shown afresh. */
export function go(target) {
  if (target === location.hash) dispatchEvent(new Event("hashchange"));
  else location.hash = target;
}
