// Every GraphQL document that can leave the process, with the only variables that it may carry.
// Each asks for something that REST does not know.
import { z } from "@ferrule/core";
import { BRANCH_PREFIX } from "./routes.ts";

const text = z.string();
const only = z.strictObject;
/** The guard checks `owner` and `repo` against the allowed repositories. */
const inRepo = { owner: text, repo: text };
const numbered = { ...inRepo, number: z.int() };
const after = text.nullish();

const NEXT = "pageInfo { hasNextPage endCursor }";
const inRepository = (variables: string, fields: string) =>
  `query($owner: String!, $repo: String!, ${variables}) { repository(owner: $owner, name: $repo) { ${fields} } }`;

export const QUERIES = {
  /** An app's installation token is refused by GET /user. */
  viewer: { needs: "Metadata", variables: only({}), query: "query { viewer { login } }" },

  threads: {
    needs: "Pull requests",
    variables: only({ ...numbered, after }),
    query: inRepository(
      "$number: Int!, $after: String",
      `pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
        ${NEXT} nodes { id isResolved comments(first: 100) { nodes { fullDatabaseId minimizedReason } } }
      } }`,
    ),
  },

  linkedPulls: {
    needs: "Pull requests",
    variables: only(numbered),
    query: inRepository(
      "$number: Int!",
      `issue(number: $number) { closedByPullRequestsReferences(first: 100, includeClosedPrs: true) {
        nodes { number title state isDraft repository { nameWithOwner } }
      } }`,
    ),
  },

  commitPulls: {
    needs: "Pull requests",
    variables: only({ ids: z.array(text) }),
    query: `query($ids: [ID!]!) { nodes(ids: $ids) { ... on Commit {
      oid associatedPullRequests(first: 3) { nodes { number merged repository { nameWithOwner } } }
    } } }`,
  },

  /** REST shows a branch's protection to administrators only. */
  signatures: {
    needs: "Contents",
    variables: only({ ...inRepo, ref: text }),
    query: inRepository("$ref: String!", "ref(qualifiedName: $ref) { refUpdateRule { requiresSignatures } }"),
  },
} as const;

/** The guard passes a mutation only if the write policy has allowed its `id` or its `nameWithOwner`. */
export const MUTATIONS = {
  resolveThread: {
    needs: "Pull requests and Contents",
    variables: only({ id: text }),
    query: "mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { isResolved } } }",
  },

  /** GitHub signs this commit. It has one parent, and the branch moves only if it is still at `parent`. */
  signedCommit: {
    needs: "Contents",
    variables: only({
      nameWithOwner: text,
      branch: text.startsWith(BRANCH_PREFIX).refine((name) => !name.includes("..")),
      parent: text,
      message: only({ headline: text, body: text }),
      additions: z.array(only({ path: text, contents: text })),
      deletions: z.array(only({ path: text })),
    }),
    query: `mutation($nameWithOwner: String!, $branch: String!, $parent: GitObjectID!, $message: CommitMessage!,
      $additions: [FileAddition!], $deletions: [FileDeletion!]) {
      createCommitOnBranch(input: {
        branch: { repositoryNameWithOwner: $nameWithOwner, branchName: $branch }, expectedHeadOid: $parent,
        message: $message, fileChanges: { additions: $additions, deletions: $deletions }
      }) { commit { oid } }
    }`,
  },
} as const;

export const DOCUMENTS = { ...QUERIES, ...MUTATIONS };
export type DocumentName = keyof typeof DOCUMENTS;
export type Variables<Name extends DocumentName> = z.input<(typeof DOCUMENTS)[Name]["variables"]>;
