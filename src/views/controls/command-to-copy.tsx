import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { IconButton } from "./buttons";

/** A command for the person's terminal. Where the clipboard is refused, the button selects it instead. */
export function CommandToCopy({ label, command }: { label: string; command: string }): VNode {
  const element = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = (): void => {
    const code = element.current!;
    const win = code.ownerDocument.defaultView!;
    win.navigator.clipboard.writeText(command).then(
      () => setCopied(command),
      () => win.getSelection()?.selectAllChildren(code),
    );
  };
  const isCopied = copied === command;
  return (
    <div class="va-command-to-copy" role="group" aria-label={label}>
      <span>{label}</span>
      <div>
        <code ref={element}>{command}</code>
        <IconButton icon={isCopied ? "check" : "copy"} label={isCopied ? "Copied" : "Copy"} onClick={copy} />
      </div>
    </div>
  );
}
