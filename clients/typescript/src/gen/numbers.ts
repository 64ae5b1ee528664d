// `make generate` writes this file.

export const SeedBits = 53;
export const TimeoutSeconds = 10.0;
export const LongestTimeoutSeconds = 31536000;
export const FirstPauseSeconds = 0.05;
export const LongestPauseSeconds = 1.0;
export const CompileSeconds = 60;
export const ParseSeconds = 60;
export const SecondsPerBatchedBout = 0.05;
export const SecondsPerCountedBout = 0.0002;
export const SecondsPerRatedCard = 2;
export const SecondsPerSwissPair = 5e-05;
export const UnknownFieldSize = 10000;
export const DefaultBatch = 1000;
export const DefaultLookUps = 1000000;
export const DefaultMessageBytes = 4194304;
export const FirstReplySeconds = 2;
export const WatchSeconds = 20;
