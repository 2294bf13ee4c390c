// Data for the GraphQL documents, as the schema shapes it.
const TIME = "2026-03-04T10:00:00Z";
const inRepo = (nameWithOwner = "octo/site") => ({ nameWithOwner });

export const connection = (nodes, { after }, size = 100) => {
  const start = Number(after ?? 0);
  const pageInfo = { hasNextPage: start + size < nodes.length, endCursor: String(start + size) };
  return { nodes: nodes.slice(start, start + size), totalCount: nodes.length, pageInfo };
};

export const issueNode = (number, { repo, ...fields } = {}) => ({
  __typename: "Issue",
  number,
  title: `Item ${number}`,
  state: "OPEN",
  updatedAt: TIME,
  author: { __typename: "User", login: "ana" },
  repository: inRepo(repo),
  ...fields,
});

export const pullNode = (number, fields) =>
  issueNode(number, {
    __typename: "PullRequest",
    pullState: "OPEN",
    isDraft: false,
    mergeable: "MERGEABLE",
    ...fields,
  });

export function inboxRoutes({ reviews = [], authored = [], assigned = [], mentions = [] }) {
  const search = (all, type = "PullRequest") => {
    const nodes = all.filter(({ __typename }) => __typename === type);
    return { issueCount: nodes.length, nodes: nodes.slice(0, 50) };
  };
  return {
    "GRAPHQL search(": {
      reviews: search(reviews),
      authored: search(authored),
      assigned: search(assigned, "Issue"),
      assignedPulls: search(assigned),
      mentions: search(mentions, "Issue"),
      mentionsInPulls: search(mentions),
    },
  };
}

const authored = { author: { __typename: "User", login: "ana" }, createdAt: TIME };

export const remark = (id, body, replies = [], fields = {}) => ({
  id: `DC_${id}`,
  databaseId: id,
  body,
  isAnswer: false,
  ...authored,
  replies: { totalCount: replies.length, nodes: replies },
  ...fields,
});

/** Discussion 5. */
export function discussionRoutes(comments) {
  const discussion = ({ variables }) => ({
    id: "D_5",
    number: 5,
    title: "How to round?",
    body: "Up or down?",
    closed: false,
    isAnswered: true,
    category: { name: "Q&A" },
    comments: connection(comments, variables, 50),
    ...authored,
  });
  return {
    "GRAPHQL discussions(": ({ body }) => ({
      repository: { nameWithOwner: "octo/site", discussions: connection([discussion(body)], {}) },
    }),
    "GRAPHQL discussion(": ({ body }) => ({
      repository: { nameWithOwner: "octo/site", discussion: discussion(body) },
    }),
    "GRAPHQL addDiscussionComment": {
      addDiscussionComment: {
        comment: { url: "https://github.com/octo/site/discussions/5#discussioncomment-9" },
      },
    },
  };
}

const option = (name) => ({ id: `O_${name}`, name });
const field = (name, dataType, more) => ({
  __typename: "ProjectV2Field",
  id: `F_${name}`,
  name,
  dataType,
  ...more,
});
const STATUS = field("Status", "SINGLE_SELECT", {
  __typename: "ProjectV2SingleSelectField",
  options: ["Todo", "Done"].map(option),
});
const POINTS = field("Points", "NUMBER");
const SPRINT = field("Sprint", "ITERATION", {
  __typename: "ProjectV2IterationField",
  configuration: { iterations: [option("Week 1")], completedIterations: [] },
});

export const boardItem = (content, status, points) => ({
  id: `PI_${content?.number}`,
  content,
  fieldValues: {
    nodes: [
      status && { __typename: "ProjectV2ItemFieldSingleSelectValue", field: STATUS, name: status },
      points !== undefined && { __typename: "ProjectV2ItemFieldNumberValue", field: POINTS, number: points },
      { __typename: "ProjectV2ItemFieldRepositoryValue" },
    ].filter(Boolean),
  },
});

/** Project 3 of the organisation octo. */
export function projectRoutes(items = []) {
  const project = {
    id: "P_3",
    number: 3,
    title: "Roadmap",
    public: false,
    closed: false,
    fields: { nodes: [STATUS, POINTS, SPRINT] },
  };
  const owner = (fields) => ({ repositoryOwner: { __typename: "Organization", ...fields } });
  return {
    "GRAPHQL projectsV2(": owner({ projectsV2: connection([project], {}) }),
    "GRAPHQL projectV2(": ({ body }) =>
      owner({ projectV2: { ...project, items: connection(items, body.variables) } }),
    "GRAPHQL addProjectV2ItemById": { addProjectV2ItemById: { item: { id: "PI_1" } } },
    "GRAPHQL updateProjectV2ItemFieldValue": { updateProjectV2ItemFieldValue: {} },
    "GRAPHQL clearProjectV2ItemFieldValue": { clearProjectV2ItemFieldValue: {} },
  };
}

/** Lines 1-4 and 9-12 are from one commit, and 5-8 from a later one. */
export function blameRoutes() {
  const commit = (id, message, authoredDate) => ({
    id: `C_${id}`,
    oid: `${id}`.repeat(40),
    message,
    authoredDate,
    author: { name: "Ana", user: { login: "ana" } },
  });
  const [old, recent] = [commit(1, "Start (#1)", "2025-01-01T00:00:00Z"), commit(2, "Round last (#7)", TIME)];
  const ranges = [old, recent, old].map((commit, index) => ({
    startingLine: 4 * index + 1,
    endingLine: 4 * index + 4,
    commit,
  }));
  return {
    "GRAPHQL blame(": {
      repository: { nameWithOwner: "octo/site", object: { __typename: "Commit", blame: { ranges } } },
    },
  };
}
