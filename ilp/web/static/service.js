// Calls the service.

export class Locked extends Error {}

export const keepToken = (token) => sessionStorage.setItem("token", token);

/** Returns the JSON of a response, or throws the service's reason. */
export const call = async (...request) => (await send(...request)).json();

/** Returns a response, or throws the service's reason. */
export async function send(method, path, body) {
  const token = sessionStorage.getItem("token");
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The service does not respond. Is it still running?");
  });
  if (response.status === 401) throw new Locked(token ? "That is not the token." : "");
  if (response.ok) return response;
  const { reason } = await response.json().catch(() => ({}));
  throw new Error(reason ?? `The service failed (${response.status}).`);
}

/** Returns a function that passes on only the result of the latest work that it is given. */
export function latestOnly(use) {
  let latest = 0;
  return async (work) => {
    const mine = ++latest;
    const result = await work;
    if (mine === latest) use(result);
  };
}
