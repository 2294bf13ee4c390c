import { installed, VERSIONS } from "./install.js";

export function setup() {
  for (const client of Object.keys(VERSIONS)) installed(client);
}
