import type { Message } from "../api/types.ts";
import type { Workspace } from "../api/workspace.ts";
import { bodyOf } from "../render/body.ts";
import { Names } from "../render/names.ts";
import { Rows } from "../render/rows.ts";

/** What a message says, to show before it is changed or reacted to. */
export async function wording(workspace: Workspace, message: Message): Promise<string> {
  const names = new Names(workspace);
  const [rows] = await Promise.all([
    Rows.open(workspace, names),
    names.learn([{ ...message, user: undefined, reply_users: [] }]),
  ]);
  return bodyOf(message, rows);
}
