export { type ConnectOptions, connect, type LaunchOptions, launch } from "./connect.ts";
export { type ContractOptions, checkContract } from "./contract.ts";
export { type ClientOptions, openSession, type Session, type ToolReply } from "./session.ts";
