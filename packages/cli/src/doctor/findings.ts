export interface Finding {
  /** `off` is a server that is not set up, which is no fault. */
  state: "ok" | "off" | "warning" | "failed";
  subject: string;
  /** For anything but `ok`, it ends with the fix. */
  message: string;
  /** For a client's entry: the servers that it runs. */
  servers?: string[] | undefined;
}
