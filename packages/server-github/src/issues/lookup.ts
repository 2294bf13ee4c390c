import type { Api } from "../api/client.ts";
import { all } from "../api/pages.ts";
import { nameOf, type Repo } from "../api/types.ts";
import { findByName } from "../render/near.ts";

/** Gives labels as the repository spells them. GitHub would create one that is mistyped. */
export async function existingLabels(api: Api, repo: Repo, names: readonly string[] | undefined) {
  if (!names?.length) return undefined;
  const labels = await all(api, "GET /repos/{owner}/{repo}/labels", repo, "label");
  return names.map(
    (name) => findByName(labels, (label) => label.name, name, `${nameOf(repo)} has no label`).name,
  );
}
