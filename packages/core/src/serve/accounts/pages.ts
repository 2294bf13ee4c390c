const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

export const PAGE_HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "referrer-policy": "same-origin",
};

function html(title: string, text: string, rest = ""): string {
  const head = `<meta name="viewport" content="width=device-width"><title>${escapeHtml(title)}</title>`;
  return `<!doctype html><html lang="en">${head}<h1>${escapeHtml(title)}</h1><p>${escapeHtml(text)}</p>${rest}`;
}

export function accountPage(
  service: string,
  person: string,
  isConnected: boolean,
  formToken: string,
): string {
  const text = isConnected
    ? `${service} is connected for ${person}. You can close this page.`
    : `You are signed in as ${person}. Once you connect ${service}, your assistant reads and writes there as you.`;
  const [action, label] = isConnected ? ["disconnect", "Disconnect"] : ["connect", "Connect"];
  const form = `<form method="post"><input type="hidden" name="token" value="${escapeHtml(formToken)}">
<button name="action" value="${action}">${label} ${escapeHtml(service)}</button></form>`;
  return html(`${service} for Ferrule`, text, form);
}

export function failurePage(what: string, startUrl: string): string {
  return html("Nothing was changed", `${what}.`, `<a href="${escapeHtml(startUrl)}">Start again</a>`);
}
