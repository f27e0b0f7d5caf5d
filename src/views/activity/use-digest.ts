import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Plan } from "../../domain/plan/plan";
import type { Digest } from "../../operations/digest/digest";
import { getDigest } from "../../operations/digest/get-digest";
import { getUnloggedCommits } from "../../operations/digest/get-unlogged-commits";
import { recordLook } from "../../operations/digest/last-look";
import { runOperation, tryOperation } from "../actions/run-operation";
import type { PlanProps } from "../view";
import { useOperationResult } from "./use-operation-result";

/** Both read git, which would hold up the changes that the rest of the view shows at once. */
const REFRESH_MS = { digest: 1_000, commits: 30_000 };

interface LiveDigest {
  readonly digest?: Digest;
  readonly error?: string;
  readonly markSeen: () => Promise<void>;
}

/** The digest since a time, or since the last look. Opening the view, or returning to its window, is a look. */
export function useDigest(props: PlanProps, within: RefObject<HTMLElement | null>, since?: string): LiveDigest {
  const { host, plan } = props;
  const [marks, setMarks] = useState(0);
  const useVersion = (delay: number): string => `${useThrottledVersion(plan, delay)} ${marks}`;
  const input = { since, live: true };
  const { result, error } = useOperationResult(props, within, getDigest, input, useVersion(REFRESH_MS.digest));
  const unlogged = useOperationResult(props, within, getUnloggedCommits, { since }, useVersion(REFRESH_MS.commits));
  useEffect(() => {
    const win = within.current?.ownerDocument.defaultView;
    const look = (): void => {
      // A view in a background tab stays mounted, and nobody sees what it draws.
      const isSeen = within.current?.offsetParent && win?.document.hasFocus();
      if (isSeen) void runOperation(host, plan, recordLook, {}).catch(() => undefined);
    };
    look();
    win?.addEventListener("focus", look);
    return () => win?.removeEventListener("focus", look);
  }, [plan]);
  return {
    digest: result && { ...result, unlogged: unlogged.result },
    error,
    async markSeen() {
      await tryOperation(host, plan, recordLook, { mark_seen: true });
      setMarks((count) => count + 1);
    },
  };
}

/** The plan's version, which follows the real one at most once in `delay` milliseconds. */
function useThrottledVersion(plan: Plan, delay: number): number {
  const [version, setVersion] = useState(plan.version);
  const isBehind = version !== plan.version;
  useEffect(() => {
    const timer = isBehind ? window.setTimeout(() => setVersion(plan.version), delay) : undefined;
    return () => window.clearTimeout(timer);
  }, [plan, version, isBehind]);
  return version;
}
