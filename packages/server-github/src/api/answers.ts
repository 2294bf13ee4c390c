// What each GraphQL document is answered with. GitHub gives null for whatever the token may not see.

export type Nodes<T> = { nodes: (T | null)[] | null } | null;
export type Paged<T> = (Nodes<T> & { pageInfo: { hasNextPage: boolean; endCursor: string | null } }) | null;
type InRepository<T> = { repository: { [Key in keyof T]: T[Key] | null } | null };

export const nodesOf = <T>(list: Nodes<T> | undefined): T[] =>
  list?.nodes?.filter((node) => node !== null) ?? [];

export const nextCursor = (list: Paged<unknown> | undefined) =>
  (list?.pageInfo.hasNextPage && list.pageInfo.endCursor) || undefined;

/** An issue or pull request. */
export interface IssueNode {
  number: number;
  title: string;
  state: string;
  isDraft?: boolean;
  repository: { nameWithOwner: string };
}

export interface Answers {
  viewer: { viewer: { login: string } };
  threads: InRepository<{
    pullRequest: {
      reviewThreads: Paged<{
        id: string;
        isResolved: boolean;
        comments: Nodes<{ fullDatabaseId: string | null; minimizedReason: string | null }>;
      }>;
    };
  }>;
  linkedPulls: InRepository<{ issue: { closedByPullRequestsReferences: Nodes<IssueNode> } }>;
  commitPulls: Nodes<{
    oid: string;
    associatedPullRequests: Nodes<{ number: number; merged: boolean; repository: { nameWithOwner: string } }>;
  }>;
  signatures: InRepository<{ ref: { refUpdateRule: { requiresSignatures: boolean } | null } }>;
  resolveThread: unknown;
  signedCommit: { createCommitOnBranch: { commit: { oid: string } | null } | null };
}
