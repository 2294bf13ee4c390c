import { FerruleError } from "../errors/error.ts";

/**
 * Tests whether a URL is on this machine.
 * @example
 * isLoopback(new URL("http://127.0.0.1:8080")); // true
 */
export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

/**
 * Parses a service's address, if a token may be sent there: over HTTPS, or in the clear to this machine.
 * @example
 * serviceUrl("http://shop.example"); // undefined
 */
export function serviceUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  return url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url)) ? url : undefined;
}

/** Checks a setting that holds a URL which tokens or keys travel to. */
export function secureUrl(text: string, name: string): URL {
  const url = serviceUrl(text);
  if (url) return url;
  throw new FerruleError("invalid", `${name} cannot be "${text}"`, "Give an https URL");
}
