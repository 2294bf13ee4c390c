import { define } from "@ferrule/core";

export const { tool, resource, prompt, server } = define({ name: "fs" });
