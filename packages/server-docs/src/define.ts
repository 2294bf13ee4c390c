import { define, setting } from "@ferrule/core";
import { selectLibrary } from "./libraries/index.ts";
import { Catalog } from "./sources/catalog.ts";
import { IndexRegistry } from "./sources/registry.ts";

export const { tool, resource, prompt, server } = define({
  name: "docs",
  eager: true,
  settings: {
    sources: setting.list({
      help: "Folders, single documents and llms.txt URLs to search. By default, the client's project folders",
      value: "source",
      positional: true,
      project: true,
      path: true,
    }),
    notes: setting.text({
      help: "A folder for notes, which turns on docs_create_note",
      writable: true,
      value: "dir",
      path: true,
    }),
    project: setting.text({
      help: "The project whose installed packages npm:<package> means. By default, the client's project folder",
      project: true,
      value: "dir",
      path: true,
    }),
  },
  setup: (settings, host) => new IndexRegistry(settings, host),
  context: (registry, call) => ({ catalog: new Catalog(registry, call, selectLibrary) }),
});
