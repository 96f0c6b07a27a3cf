// The page's line to the sandbox.

/** The latest state of the workspace. */
export const state = {};

export function watch(onState, onLost) {
  const stream = new EventSource("/page/state");
  stream.onmessage = (event) => {
    Object.assign(state, JSON.parse(event.data));
    onState();
  };
  stream.onerror = onLost;
}

/** Do something as a person. Throws an error whose message is fit to show. */
export async function act(fields, file) {
  const sent = file ? post("/page/files", formOf({ ...fields, file })) : post("/page/acts", JSON.stringify(fields));
  const response = await sent.catch(() => {
    throw new Error("The sandbox is not running.");
  });
  if (!response.ok) throw new Error(await response.text());
}

function post(url, body) {
  return fetch(url, { method: "POST", body });
}

function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.append(name, value);
  return form;
}
