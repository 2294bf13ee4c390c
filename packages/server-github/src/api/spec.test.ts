import { expect, test } from "vitest";
import { fakeGitHub } from "../../test/fake.js";
import { issue, R } from "../../test/fixtures.js";
import { checked } from "../../test/spec/index.js";

const query = "query { viewer { login } }";

test.each([
  ["GET", `${R}/issues/1`, undefined, issue(1), undefined],
  ["GET", `${R}/issue/1`, undefined, issue(1), /no such route/],
  ["GET", `${R}/issues?author=me`, undefined, [], /takes no author/],
  ["GET", `${R}/issues?state=merged`, undefined, [], /allowed values/],
  ["POST", `${R}/issues`, { title: "t", reviewers: [] }, issue(1), /additional properties/],
  ["GET", `${R}/issues/1`, undefined, issue(1, { comments: "3" }), /must be integer/],
  ["GET", `${R}/issues/1`, undefined, issue(1, { merged: true }), /additional properties/],
  ["POST", "/graphql", { query: "query { viewer { nickname } }" }, {}, /Cannot query field/],
  ["POST", "/graphql", { query }, { viewer: {} }, /non-nullable/],
])("%s %s with %j is held to the specification", async (method, path, body, answer, problem) => {
  const problems = [];
  const github = fakeGitHub({ [`${method} ${path.split("?")[0]}`]: answer, "GRAPHQL viewer": answer });
  await checked(
    github.answer,
    problems,
  )(new Request(`http://127.0.0.1${path}`, { method, body: JSON.stringify(body) }));
  expect(problems).toEqual(problem ? [expect.stringMatching(problem)] : []);
});
