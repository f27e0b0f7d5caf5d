import type { SourcePlace } from "../../formats/import/specs/find-specs";
import { absolutePath, type Session } from "../session";

const withSlashes = (path: string): string => path.replaceAll("\\", "/").replace(/\/$/, "");

/** Knows a source by its path in the vault or the code, which every clone shares, and else by its whole path. */
export function sourcePlace(session: Session, folder = "", code?: string): SourcePlace {
  const whole = (path: string): string => [withSlashes(folder), path].filter(Boolean).join("/");
  const vault = withSlashes(absolutePath(session, ""));
  const within = (home: string | undefined, path: string): string | undefined =>
    home && `${path}/`.startsWith(`${home}/`) ? path.slice(home.length + 1) : undefined;
  return {
    nameOf: (path) => whole(path).split("/").at(-1)!,
    identify(path) {
      const inCode = within(code && withSlashes(code), whole(path));
      return within(vault || undefined, whole(path)) ?? (inCode === undefined ? whole(path) : `../${inCode}`);
    },
  };
}
