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
  `query($owner: String!, $repo: String!, ${variables}) { repository(owner: $owner, name: $repo) { nameWithOwner ${fields} } }`;

const ISSUE = "number title repository { nameWithOwner }";
const AUTHORED = "author { login } createdAt";
const DISCUSSION = `number title closed ${AUTHORED} isAnswered category { name }`;
const COMMENT = `id databaseId body minimizedReason isAnswer ${AUTHORED}`;
const FIELD = "field { ... on ProjectV2FieldCommon { name } }";
const inOwner = (variables: string, fields: string) =>
  `query($owner: String!, ${variables}) { repositoryOwner(login: $owner) { ... on ProjectV2Owner { ${fields} } } }`;
/** A fine-grained token or an app's cannot search issues and pull requests together. */
export const INBOX_SEARCHES = [
  "reviews",
  "authored",
  "assigned",
  "assignedPulls",
  "mentions",
  "mentionsInPulls",
] as const;
const inboxSearch = (name: string) => `${name}: search(type: ISSUE, query: $${name}, first: 50) {
  issueCount nodes {
    ... on Issue { ${ISSUE} updatedAt author { login } }
    ... on PullRequest { ${ISSUE} updatedAt author { login } isDraft
      ${name === "authored" ? "reviewDecision mergeable statusCheckRollup { state }" : ""} }
  }
}`;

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
        nodes { ${ISSUE} state isDraft }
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

  mergeState: {
    needs: "Pull requests",
    variables: only(numbered),
    query: inRepository(
      "$number: Int!",
      `pullRequest(number: $number) {
        reviewDecision mergeQueueEntry { position state }
        reviewThreads(last: 100) { nodes { isResolved } }
        baseRef { refUpdateRule { requiredApprovingReviewCount requiredStatusCheckContexts requiresConversationResolution } }
        statusCheckRollup { contexts(first: 100) { nodes {
          ... on CheckRun { name isRequired(pullRequestNumber: $number) }
          ... on StatusContext { name: context isRequired(pullRequestNumber: $number) }
        } } }
      }`,
    ),
  },

  duplicateOf: {
    needs: "Issues",
    variables: only(numbered),
    query: inRepository("$number: Int!", `issue(number: $number) { duplicateOf { ${ISSUE} state } }`),
  },

  /** Notifications would need a classic token. Results are filtered by scope, as those of any search are. */
  inbox: {
    needs: "Issues and Pull requests",
    variables: z.record(z.enum(INBOX_SEARCHES), text),
    query: `query(${INBOX_SEARCHES.map((name) => `$${name}: String!`).join(", ")}) {
      ${INBOX_SEARCHES.map(inboxSearch).join(" ")}
    }`,
  },

  blame: {
    needs: "Contents",
    variables: only({ ...inRepo, ref: text, path: text }),
    query: `${inRepository("$ref: String!, $path: String!", "object(expression: $ref) { ...Blamed ... on Tag { target { ...Blamed } } }")}
      fragment Blamed on Commit { blame(path: $path) { ranges {
        startingLine endingLine commit { id oid message authoredDate author { name user { login } } }
      } } }`,
  },

  discussions: {
    needs: "Discussions",
    variables: only({ ...inRepo, states: z.array(z.enum(["OPEN", "CLOSED"])), after }),
    query: inRepository(
      "$states: [DiscussionState!], $after: String",
      `discussions(first: 50, after: $after, states: $states, orderBy: { field: CREATED_AT, direction: DESC }) {
        ${NEXT} totalCount nodes { ${DISCUSSION} comments { totalCount } }
      }`,
    ),
  },

  discussion: {
    needs: "Discussions",
    variables: only({ ...numbered, after }),
    query: inRepository(
      "$number: Int!, $after: String",
      `discussion(number: $number) {
        id body ${DISCUSSION}
        comments(first: 50, after: $after) {
          ${NEXT} totalCount nodes { ${COMMENT} replies(first: 100) { totalCount nodes { ${COMMENT} } } }
        }
      }`,
    ),
  },

  projects: {
    needs: "Projects",
    variables: only({ owner: text, after }),
    query: inOwner(
      "$after: String",
      `projectsV2(first: 100, after: $after) { ${NEXT} nodes { number title closed } }`,
    ),
  },

  project: {
    needs: "Projects",
    variables: only({ owner: text, number: z.int() }),
    query: inOwner(
      "$number: Int!",
      `projectV2(number: $number) { id title public fields(first: 100) { nodes {
        ... on ProjectV2FieldCommon { id name dataType }
        ... on ProjectV2SingleSelectField { options { id name } }
        ... on ProjectV2IterationField { configuration {
          iterations { id name: title } completedIterations { id name: title }
        } }
      } } }`,
    ),
  },

  projectItems: {
    needs: "Projects",
    variables: only({ owner: text, number: z.int(), after }),
    query: inOwner(
      "$number: Int!, $after: String",
      `projectV2(number: $number) { items(first: 100, after: $after) { ${NEXT} nodes {
        id
        content {
          ... on DraftIssue { title }
          ... on Issue { ${ISSUE} state }
          ... on PullRequest { ${ISSUE} pullState: state isDraft }
        }
        fieldValues(first: 50) { nodes {
          ... on ProjectV2ItemFieldSingleSelectValue { ${FIELD} name }
          ... on ProjectV2ItemFieldIterationValue { ${FIELD} title }
          ... on ProjectV2ItemFieldTextValue { ${FIELD} text }
          ... on ProjectV2ItemFieldNumberValue { ${FIELD} number }
          ... on ProjectV2ItemFieldDateValue { ${FIELD} date }
          ... on ProjectV2ItemFieldMilestoneValue { ${FIELD} milestone { title } }
          ... on ProjectV2ItemFieldUserValue { ${FIELD} users(first: 10) { nodes { name: login } } }
          ... on ProjectV2ItemFieldLabelValue { ${FIELD} labels(first: 100) { nodes { name } } }
        } }
      } } }`,
    ),
  },
} as const;

/** The guard passes a mutation only if the write policy has allowed its `id` or its `nameWithOwner`. */
export const MUTATIONS = {
  resolveThread: {
    needs: "Pull requests and Contents",
    variables: only({ id: text }),
    query: "mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { isResolved } } }",
  },

  discussionComment: {
    needs: "Discussions",
    variables: only({ id: text, body: text, replyTo: text.optional() }),
    query: `mutation($id: ID!, $body: String!, $replyTo: ID) {
      addDiscussionComment(input: { discussionId: $id, body: $body, replyToId: $replyTo }) { comment { url } }
    }`,
  },

  /** For an item that is there already, GitHub answers with that item. */
  addProjectItem: {
    needs: "Projects",
    variables: only({ id: text, content: text }),
    query: `mutation($id: ID!, $content: ID!) {
      addProjectV2ItemById(input: { projectId: $id, contentId: $content }) { item { id } }
    }`,
  },

  setProjectField: {
    needs: "Projects",
    variables: only({
      id: text,
      item: text,
      field: text,
      value: only({
        text,
        number: z.number(),
        date: text,
        singleSelectOptionId: text,
        iterationId: text,
      }).partial(),
    }),
    query: `mutation($id: ID!, $item: ID!, $field: ID!, $value: ProjectV2FieldValue!) {
      updateProjectV2ItemFieldValue(input: { projectId: $id, itemId: $item, fieldId: $field, value: $value }) { clientMutationId }
    }`,
  },

  clearProjectField: {
    needs: "Projects",
    variables: only({ id: text, item: text, field: text }),
    query: `mutation($id: ID!, $item: ID!, $field: ID!) {
      clearProjectV2ItemFieldValue(input: { projectId: $id, itemId: $item, fieldId: $field }) { clientMutationId }
    }`,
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

/** Fields that take another permission than the document that holds them. */
export const GUARDED_FIELDS = [
  { field: "statusCheckRollup", what: "some checks", needs: "Checks" },
  { field: "baseRef", what: "the base's branch protection", needs: "Contents" },
  { field: "content", what: "some items", needs: "Issues and Pull requests" },
];

export const DOCUMENTS = { ...QUERIES, ...MUTATIONS };
export type DocumentName = keyof typeof DOCUMENTS;
export type Variables<Name extends DocumentName> = z.input<(typeof DOCUMENTS)[Name]["variables"]>;
