// Calls to the JSON routes.

const BUSY_RETRIES = 3;

/** The response, or an Error whose message is fit to show. `query` is a list of [name, value]. */
export async function post(route, body, query, retries = BUSY_RETRIES) {
  let response;
  try {
    response = await fetch(`/api/${route}?${new URLSearchParams(query)}`, { method: "POST", body });
  } catch {
    throw new Error("The file could not be sent. Check that sudokulens is still running, and that the file is not huge.");
  }
  if (response.ok) return response;
  if (response.status === 503 && retries) {
    await new Promise((resume) => setTimeout(resume, 1000 * Number(response.headers.get("Retry-After"))));
    return post(route, body, query, retries - 1);
  }
  const failure = await response.json().catch(() => null);
  throw new Error(failure?.error?.message ?? `The server refused the request (${response.statusText}).`);
}
