// Makes calls with the official client, and prints the answers. Messages travel as base64.

import { json } from "node:stream/consumers";
import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { BadRequestSchema, ErrorInfoSchema } from "./gen/google/rpc/error_details_pb.js";
import { AdjudicationService } from "./gen/titlebout/v1/adjudication_pb.js";
import { BoutService } from "./gen/titlebout/v1/bout_service_pb.js";
import { TournamentService } from "./gen/titlebout/v1/tournament_service_pb.js";

const { baseUrl, transportName, calls, requestId } = await json(process.stdin);
const transport = {
  "connect-json": () => createConnectTransport({ baseUrl }),
  "connect-binary": () => createConnectTransport({ baseUrl, useBinaryFormat: true }),
  "grpc-web": () => createGrpcWebTransport({ baseUrl }),
}[transportName]();
const methods = [AdjudicationService, BoutService, TournamentService].flatMap((s) => s.methods);
const encoded = (schema, message) => base64Encode(toBinary(schema, message));

async function answer({ name, request }) {
  const method = methods.find((each) => each.name === name);
  const call = createClient(method.parent, transport)[method.localName];
  try {
    const headers = { "x-request-id": requestId };
    const result = call(fromBinary(method.input, base64Decode(request)), { headers });
    const replies = [];
    for await (const reply of method.methodKind === "unary" ? [result] : result) {
      replies.push(encoded(method.output, reply));
    }
    return { replies };
  } catch (error) {
    if (!(error instanceof ConnectError)) throw error;
    const details = (schema) => error.findDetails(schema).map((each) => encoded(schema, each));
    return {
      code: error.code,
      message: error.rawMessage,
      infos: details(ErrorInfoSchema),
      badRequests: details(BadRequestSchema),
      requestId: error.metadata.get("x-request-id"),
    };
  }
}

async function echoes(seed) {
  const check = { seed, kind: { case: "selectDoctor", value: {} } };
  const { ruling } = await createClient(AdjudicationService, transport).resolve({ check });
  const pair = { redName: "row:2", blueName: "row:3", seed };
  const { bout } = await createClient(BoutService, transport).simulateBout(pair);
  return [ruling.seed, bout.setup.seed].map((echo) => `${typeof echo} ${echo}`);
}

const answers = [];
for (const call of calls) answers.push(await answer(call));
console.log(JSON.stringify({ answers, seeds: [await echoes(0n), await echoes(2n ** 64n - 1n)] }));
