// `make generate` writes this file.

export * from "./titlebout/v1/adjudication_pb.js";
export * from "./titlebout/v1/bout_service_pb.js";
export * from "./titlebout/v1/bouts_pb.js";
export * from "./titlebout/v1/charts_pb.js";
export * from "./titlebout/v1/checks_pb.js";
export * from "./titlebout/v1/deck_pb.js";
export * from "./titlebout/v1/errors_pb.js";
export * from "./titlebout/v1/fighter_service_pb.js";
export * from "./titlebout/v1/game_service_pb.js";
export * from "./titlebout/v1/league_service_pb.js";
export * from "./titlebout/v1/ring_pb.js";
export * from "./titlebout/v1/rosters_pb.js";
export * from "./titlebout/v1/tournament_service_pb.js";
export * from "./titlebout/v1/world_service_pb.js";
