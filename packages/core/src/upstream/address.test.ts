import { expect, test } from "vitest";
import { serviceUrl } from "./address.ts";

test.each(["https://example.com/api", "http://localhost:1/", "http://127.0.0.2/", "http://[::1]/"])(
  "a token may go to %s",
  (text) => expect(serviceUrl(text)?.href).toBe(text),
);

test.each([
  "http://example.com",
  "http://localhost.example.com",
  "http://127.0.0.1.example.com",
  "ftp://localhost",
  "example.com",
  "",
])("no token may go to %j", (text) => expect(serviceUrl(text)).toBeUndefined());
