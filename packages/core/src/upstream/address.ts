export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

/** A service's address, if a token may be sent there: it travels in the clear only to this machine. */
export function serviceUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  return url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url)) ? url : undefined;
}
