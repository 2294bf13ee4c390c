import type * as z from "zod";
import type { Awaitable, Reply } from "../paging/page.ts";
import type { Chunk } from "../paging/upstream.ts";
import type { TemplateVariables } from "./uri-template.ts";

export interface ResourceAnnotations {
  audience?: ("user" | "assistant")[];
  /** From 0 to 1. */
  priority?: number;
  /** ISO 8601. */
  lastModified?: string;
}

/** One row of `resources/list`. */
export interface ResourceLink {
  uri: string;
  name: string;
  title?: string;
  description?: string;
  mimeType?: string;
  size?: number;
  annotations?: ResourceAnnotations;
}

/** Suggests values for what has been typed so far. `given` holds the arguments already filled in. */
export type Completer<Context> = {
  complete(
    typed: string,
    context: Context,
    given: Readonly<Record<string, string>>,
  ): Awaitable<readonly string[]>;
}["complete"];

/** A template's variables: strings, unless `variables` gives one a schema. */
export type Variables<Uri extends string, Shape extends z.ZodRawShape> = Omit<
  TemplateVariables<Uri>,
  keyof Shape
> & {
  [Key in keyof Shape]: z.output<Shape[Key]>;
};

export interface Resource<
  Context = unknown,
  Uri extends string = string,
  Shape extends z.ZodRawShape = Record<never, never>,
> {
  name: string;
  /** A plain URI, or a template such as `orders://order/{id}`. */
  uri: Uri;
  description: string;
  /** Leave out when it varies; `file` and `typed` give each reply its own. */
  mimeType?: string;
  annotations?: ResourceAnnotations;
  variables?: Shape;
  read(variables: Variables<Uri, Shape>, context: Context): Awaitable<Reply>;
  /** A template's known instances: all of them, or one chunk and the token of the next. */
  list?(context: Context, token: string | undefined): Awaitable<ResourceLink[] | Chunk<ResourceLink, string>>;
  complete?: { [Key in keyof TemplateVariables<Uri>]?: Completer<Context> };
  /** Starts watching for a subscriber, and returns how to stop. */
  watch?(variables: Variables<Uri, Shape>, context: Context, changed: () => void): Awaitable<() => void>;
}
