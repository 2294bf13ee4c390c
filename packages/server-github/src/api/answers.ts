// What each GraphQL document is answered with. GitHub gives null for whatever the token may not see.
import type { INBOX_SEARCHES } from "./documents.ts";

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

type InOwner<T> = { repositoryOwner: { [Key in keyof T]: T[Key] | null } | null };
type Counted<T> = T & { totalCount: number };
type Named = { name: string };

export interface Authored {
  author: { login: string } | null;
  createdAt: string;
}

export interface InboxItem extends Omit<IssueNode, "state"> {
  updatedAt: string;
  author: { login: string } | null;
  reviewDecision?: string | null;
  mergeable?: string;
  statusCheckRollup?: { state: string } | null;
}

export interface Discussion extends Authored {
  number: number;
  title: string;
  closed: boolean;
  isAnswered: boolean | null;
  category: Named;
  comments: { totalCount: number };
}

export interface DiscussionComment extends Authored {
  id: string;
  databaseId: number | null;
  body: string;
  minimizedReason: string | null;
  isAnswer: boolean;
  replies?: Counted<Nodes<DiscussionComment>>;
}

export interface ProjectField extends Named {
  id: string;
  dataType: string;
  options?: (Named & { id: string })[];
  configuration?: Record<"iterations" | "completedIterations", (Named & { id: string })[]>;
}

export interface ProjectItem {
  id: string;
  /** A draft has only a title. */
  content: (Partial<IssueNode> & { title: string; pullState?: string }) | null;
  fieldValues: Nodes<{
    field?: Named;
    name?: string | null;
    title?: string;
    text?: string | null;
    number?: number | null;
    date?: string | null;
    milestone?: { title: string } | null;
    users?: Nodes<Named>;
    labels?: Nodes<Named>;
  }>;
}

export interface Blamed {
  blame?: {
    ranges: {
      startingLine: number;
      endingLine: number;
      commit: {
        id: string;
        oid: string;
        message: string;
        authoredDate: string;
        author: { name: string | null; user: { login: string } | null } | null;
      };
    }[];
  };
}

export interface Answers {
  mergeState: InRepository<{
    pullRequest: {
      reviewDecision: string | null;
      mergeQueueEntry: { position: number; state: string } | null;
      reviewThreads: Nodes<{ isResolved: boolean }>;
      baseRef: {
        refUpdateRule: {
          requiredApprovingReviewCount: number | null;
          requiredStatusCheckContexts: (string | null)[] | null;
          requiresConversationResolution: boolean;
        } | null;
      } | null;
      statusCheckRollup: { contexts: Nodes<Named & { isRequired: boolean }> } | null;
    };
  }>;
  duplicateOf: InRepository<{ issue: { duplicateOf: IssueNode | null } }>;
  inbox: Record<(typeof INBOX_SEARCHES)[number], NonNullable<Nodes<InboxItem>> & { issueCount: number }>;
  blame: InRepository<{ object: Blamed & { target?: Blamed } }>;
  discussions: InRepository<{ discussions: Counted<Paged<Discussion>> }>;
  discussion: InRepository<{
    discussion: Discussion & {
      id: string;
      body: string;
      comments: Paged<DiscussionComment>;
    };
  }>;
  projects: InOwner<{ projectsV2: Paged<{ number: number; title: string; closed: boolean }> }>;
  project: InOwner<{
    projectV2: { id: string; title: string; public: boolean; fields: Nodes<ProjectField> };
  }>;
  projectItems: InOwner<{ projectV2: { items: Paged<ProjectItem> } }>;
  discussionComment: { addDiscussionComment: { comment: { url: string } | null } | null };
  addProjectItem: { addProjectV2ItemById: { item: { id: string } | null } | null };
  setProjectField: unknown;
  clearProjectField: unknown;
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
