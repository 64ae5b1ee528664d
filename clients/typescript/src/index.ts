export { type CallOptions, type Client, type ClientOptions, createClient } from "./client.js";
export { type StatusCode, TitleBoutError } from "./errors.js";
export * from "./gen/messages.js";
