import { oneLine, quote } from "@ferrule/core";
import { resource } from "./define.ts";

export const itemResource = resource({
  name: "item",
  uri: "acme-app://item/{id}",
  description: "One item, with its text.",
  mimeType: "text/markdown",
  async read({ id }, { api }) {
    const { title, body } = await api.get(id);
    return `# ${oneLine(title)}\n${quote(body)}`;
  },
});
