// The desktop commands on a page: their address, and the buttons that copy them.
import { ROOT } from "./secrets.js";

/**
 * The browser knows better than the server what a proxy has done to the address.
 * @param {Element} page
 */
export function correctAddress(page) {
  // These are all that a shell reads within double quotes, and that a URL may hold unescaped.
  const href = ROOT.href.replace(/[$!]/g, (mark) => (mark === "$" ? "%24" : "%21"));
  for (const address of page.querySelectorAll(".address")) {
    address.textContent = href.replace(/\/$/, "");
  }
}

/** Returns whether it could. @param {string} text */
export function copy(text) {
  if (navigator.clipboard) {
    navigator.clipboard.writeText(text).catch(() => copyWithoutTls(text));
    return true;
  }
  return copyWithoutTls(text);
}

/** A server on a home network has no TLS, and its pages no `navigator.clipboard`. @param {string} text */
function copyWithoutTls(text) {
  const [focused, source] = [document.activeElement, document.createElement("textarea")];
  Object.assign(source, { value: text, readOnly: true, className: "unseen" });
  document.body.append(source);
  source.select();
  const isCopied = document.execCommand("copy");
  source.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.matches(".copy"))) return;
  const isCopied = copy(target.previousElementSibling?.textContent ?? "");
  target.textContent = isCopied ? "Copied" : "Select it";
});
