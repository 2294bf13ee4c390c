import { expect, test } from "vitest";
import { issueRoutes, times } from "../../test/fixtures.js";
import { boardItem, issueNode, projectRoutes, pullNode } from "../../test/graph.js";
import { start } from "../../test/session.ts";

const project = "octo/projects/3";
const items = [
  boardItem(issueNode(1), "Todo", 0),
  boardItem(pullNode(2, { isDraft: true }), "Done"),
  boardItem(issueNode(3, { repo: "octo/secret" }), "Todo"),
  boardItem({ __typename: "DraftIssue", title: "An idea" }),
];

test("projects are listed, and a board is shown or filtered by a field", async () => {
  const { text } = await start(projectRoutes(items));
  const list = (repo, fields) => text("gh_list", { repo, kind: "projects", fields });
  expect([await list("octo/site"), await list("octo")]).toEqual(times(2, () => `${project} Roadmap`));
  expect(await list("https://github.com/orgs/octo/projects/3")).toBe(`${project}: Roadmap
field Status: Todo, Done
field Sprint: Week 1
octo/site#1 open Item 1 (Status=Todo; Points=0)
octo/site#2 draft Item 2 (Status=Done)
octo/secret#3 open Item 3 (Status=Todo)
draft item An idea`);
  expect(await list(project, ["status=done"])).toBe(`${project}: Roadmap\nocto/site#2 draft Item 2`);
  expect(await list(project, ["Status="])).toBe(`${project}: Roadmap\ndraft item An idea`);
  expect(await list(project, ["Status=Don"])).toMatch(/^not_found: .* nearest are: Done, Todo/);
});

test("a project is in scope only if its owner is, and other repositories' items are only counted", async () => {
  const { text, github } = await start(projectRoutes(items), { settings: { repo: ["octo/site"] } });
  expect(await text("gh_list", { repo: "other/projects/3", kind: "projects" })).toMatch(/^denied/);
  expect(github.requests).toEqual([]);
  const reply = await text("gh_list", { repo: project, kind: "projects" });
  expect(reply).toMatch(/Item 2 .*\nLeft out: 2 items, outside the allowed/);
  expect(reply).not.toMatch(/secret|idea/);
});

test("a large board is filtered to its end", async () => {
  const many = times(1250, (n) => boardItem(issueNode(n), n % 250 === 0 ? "Todo" : "Done"));
  const { whole } = await start(projectRoutes(many));
  expect(
    (await whole("gh_list", { repo: project, kind: "projects", fields: ["Status=Todo"] })).match(/#\d+/g),
  ).toEqual(times(5, (n) => `#${250 * n}`));
});

test.each([true, false])(
  "a write to a project asks even under --write, and the person says %s",
  async (approve) => {
    const { text, github, asked } = await start({ ...projectRoutes(), ...issueRoutes(1) }, { approve });
    const change = (fields) => text("gh_update_issues", { issues: ["octo/site#1"], project, fields });
    expect(await change(["Points=many"])).toMatch(/^invalid: "many" is not a number/);
    expect(await change(["status=done", "Sprint=Week 1", "Points="])).toMatch(
      approve ? /^octo\/site#1 open; in octo\/projects\/3; Status=Done; Sprint=Week 1; Points=$/ : /^denied/,
    );
    expect(asked).toEqual([expect.stringContaining(`project: ${project} (Roadmap)\nStatus: Done`)]);
    const at = { id: "P_3", item: "PI_1" };
    const expected = [
      { id: "P_3", content: "I_1" },
      { ...at, field: "F_Status", value: { singleSelectOptionId: "O_Done" } },
      { ...at, field: "F_Sprint", value: { iterationId: "O_Week 1" } },
      { ...at, field: "F_Points" },
    ];
    expect(github.writes().map(({ body }) => body.variables)).toEqual(approve ? expected : []);
  },
);

test("a filter tells nothing about the items of other repositories", async () => {
  const { text } = await start(projectRoutes(items), { settings: { repo: ["octo/site"] } });
  for (const status of ["Todo", "Done"]) {
    expect(
      await text("gh_list", { repo: project, kind: "projects", fields: [`Status=${status}`] }),
    ).toContain("Left out: 2 items, outside");
  }
});
