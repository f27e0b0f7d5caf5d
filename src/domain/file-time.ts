/**
 * How far a file's time may be behind the moment of its change. It comes from a clock that ticks every 16 ms on Windows,
 * and up to every 10 ms on Linux.
 */
export const FILE_TIME_LAG_MS = 20;
