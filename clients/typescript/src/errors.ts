import { create } from "@bufbuild/protobuf";
import { durationMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import * as details from "./gen/google/rpc/error_details_pb.js";
import { type Violation, ViolationSchema } from "./gen/messages.js";

const CODES = {
  [Code.Canceled]: "CANCELLED",
  [Code.Unknown]: "UNKNOWN",
  [Code.InvalidArgument]: "INVALID_ARGUMENT",
  [Code.DeadlineExceeded]: "DEADLINE_EXCEEDED",
  [Code.NotFound]: "NOT_FOUND",
  [Code.AlreadyExists]: "ALREADY_EXISTS",
  [Code.PermissionDenied]: "PERMISSION_DENIED",
  [Code.ResourceExhausted]: "RESOURCE_EXHAUSTED",
  [Code.FailedPrecondition]: "FAILED_PRECONDITION",
  [Code.Aborted]: "ABORTED",
  [Code.OutOfRange]: "OUT_OF_RANGE",
  [Code.Unimplemented]: "UNIMPLEMENTED",
  [Code.Internal]: "INTERNAL",
  [Code.Unavailable]: "UNAVAILABLE",
  [Code.DataLoss]: "DATA_LOSS",
  [Code.Unauthenticated]: "UNAUTHENTICATED",
} as const;
// Connect has only these words for a stream that ends before its status.
const CUT_OFF = /^missing EndStreamResponse$|^protocol error: incomplete envelope$/;

/** The name of a gRPC status. */
export type StatusCode = (typeof CODES)[Code];

/** A call was refused or failed, or its arguments could not be put into a request. */
export class TitleBoutError extends Error {
  override readonly name = "TitleBoutError";
  readonly code: StatusCode;
  /** The server's documented reason, or the code again when the server gave none. */
  readonly reason: string;
  /** Each faulty field, by its path from the request. */
  readonly violations: readonly Violation[];
  /** Details for programs, such as the "chart" and "number" of CARD_NEEDED. */
  readonly metadata: Readonly<Record<string, string>>;
  /** Matches the server's log line. */
  readonly requestId: string | undefined;
  /** How long an overloaded server asks its caller to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(cause: ConnectError) {
    super(cause.rawMessage || CODES[cause.code], { cause });
    const [info] = cause.findDetails(details.ErrorInfoSchema);
    const delay = cause.findDetails(details.RetryInfoSchema)[0]?.retryDelay;
    this.code = CODES[cause.code];
    this.reason = info?.reason || this.code;
    this.violations = cause
      .findDetails(details.BadRequestSchema)
      .flatMap((each) => each.fieldViolations)
      .map(({ field, description, reason }) =>
        create(ViolationSchema, { field, description, reason }),
      );
    this.metadata = info?.metadata ?? {};
    this.requestId = cause.metadata.get("x-request-id") ?? undefined;
    this.retryAfterMs = delay && durationMs(delay);
  }
}

/** An argument that does not fit, told as the server would tell it. */
export function refusal(field: string, description: string, reason = "INVALID_VALUE") {
  const cause = new ConnectError(`${field}: ${description}`, Code.InvalidArgument, undefined, [
    { desc: details.ErrorInfoSchema, value: { reason } },
    { desc: details.BadRequestSchema, value: { fieldViolations: [{ field, description, reason }] } },
  ]);
  return new TitleBoutError(cause);
}

function isNetworkFailure({ code, cause, rawMessage }: ConnectError): boolean {
  if (CUT_OFF.test(rawMessage)) return true;
  // Each fetch has its own class of error, so all count but those of a reply that cannot be read.
  const isUnreadable = cause instanceof SyntaxError || rawMessage.startsWith("cannot decode");
  return code === Code.Unknown && cause instanceof Error && !isUnreadable;
}

/** Connect calls a failed connection UNKNOWN; gRPC and the other clients call it UNAVAILABLE. */
export function errorFrom(failure: ConnectError, host: string): TitleBoutError {
  if (!isNetworkFailure(failure)) return new TitleBoutError(failure);
  const { cause, rawMessage } = failure;
  // Node puts the facts in its error's cause.
  const facts = cause instanceof Error && cause.cause ? ` (${cause.cause})` : "";
  const message = `The connection to ${host} failed: ${rawMessage}${facts}`;
  return new TitleBoutError(new ConnectError(message, Code.Unavailable, undefined, [], cause));
}
