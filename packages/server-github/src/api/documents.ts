// Every GraphQL document that can leave the process. Each asks for something that REST does not know.

export const QUERIES = {
  /** An app's installation token is refused by GET /user. */
  viewer: "query { viewer { login } }",

  threads: `query($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      }
    } }
  }`,

  linkedPulls: `query($owner: String!, $repo: String!, $number: Int!) {
    repository(owner: $owner, name: $repo) { issue(number: $number) {
      closedByPullRequestsReferences(first: 50, includeClosedPrs: true) {
        nodes { number title state isDraft repository { nameWithOwner } }
      }
    } }
  }`,

  commitPulls: `query($ids: [ID!]!) {
    nodes(ids: $ids) { ... on Commit {
      oid associatedPullRequests(first: 3) { nodes { number merged repository { nameWithOwner } } }
    } }
  }`,
} as const;

export const MUTATIONS = {
  resolveThread:
    "mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { isResolved } } }",
} as const;

type Nodes<T> = { nodes: (T | null)[] };
type InRepository = { repository: { nameWithOwner: string } };

export interface Answers {
  viewer: { viewer: { login: string } };
  threads: {
    repository: {
      pullRequest: {
        reviewThreads: Nodes<{
          id: string;
          isResolved: boolean;
          comments: Nodes<{ fullDatabaseId: string }>;
        }> & {
          pageInfo: { hasNextPage: boolean; endCursor: string | null };
        };
      };
    };
  };
  linkedPulls: {
    repository: {
      issue: {
        closedByPullRequestsReferences: Nodes<
          { number: number; title: string; state: string; isDraft: boolean } & InRepository
        >;
      };
    };
  };
  commitPulls: Nodes<{
    oid: string;
    associatedPullRequests: Nodes<{ number: number; merged: boolean } & InRepository>;
  }>;
  resolveThread: { resolveReviewThread: { thread: { isResolved: boolean } } };
}
