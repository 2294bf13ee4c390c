import type { Call } from "../define/context.ts";

/**
 * Joins a server's own context and the call into the one object that a handler gets. It forwards to the
 * original, since a copy would lose a class's methods, its private fields and any change to its state.
 */
export function joinContext(own: unknown, call: Call): Call {
  if (own === null || (typeof own !== "object" && typeof own !== "function")) return call;
  const holderOf = (key: PropertyKey): object => (Object.hasOwn(call, key) ? call : own);
  return new Proxy(call, {
    get(_, key) {
      const holder = holderOf(key);
      const value: unknown = Reflect.get(holder, key);
      const isMethod = typeof value === "function" && key !== "constructor" && !Object.hasOwn(holder, key);
      return isMethod ? value.bind(holder) : value;
    },
    set: (_, key, value) => Reflect.set(holderOf(key), key, value),
    has: (_, key) => key in holderOf(key),
    ownKeys: () => [...new Set([...Reflect.ownKeys(own), ...Reflect.ownKeys(call)])],
    getOwnPropertyDescriptor(_, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(holderOf(key), key);
      return descriptor && { ...descriptor, configurable: true };
    },
    getPrototypeOf: () => Reflect.getPrototypeOf(own),
  });
}
