import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Host } from "../host";

/** `path` is the note that the text is from, for its links. */
export function Markdown({ host, text, path }: { host: Host; text: string; path: string }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (element.current ? host.renderMarkdown(text, element.current, path) : undefined),
    [host, text, path],
  );
  return <div ref={element} class="va-markdown markdown-rendered" />;
}
