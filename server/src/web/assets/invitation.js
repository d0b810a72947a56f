// Completes the command with the invitation's code, which a browser does not send to the server.

const link = new URL(location.pathname, location.origin);
// Encoded afresh, since it will be pasted into a shell.
const only = (/** @type {string} */ fields, /** @type {string} */ name) => {
  const value = new URLSearchParams(fields.slice(1)).get(name);
  return value ? String(new URLSearchParams({ [name]: value })) : "";
};
link.search = only(location.search, "dungeon");
link.hash = only(location.hash, "invite");
/** @type {HTMLElement} */ (document.getElementById("link")).textContent = link.href;
