import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { documentsOn } from "../../domain/documents";
import { bodyOf } from "../../domain/note";
import { DOC, NODE, type Item } from "../../domain/plan/item";
import { createDiagram } from "../../operations/documents/create-diagram";
import { createDoc } from "../../operations/documents/create-doc";
import { IconButton, placeOf } from "../kit/controls";
import { askFor } from "../kit/dialog";
import { run } from "../kit/edit";
import { NoteLink } from "../kit/note-link";
import { FirstFew, Section } from "../kit/sections";
import type { Shown } from "../kit/shown";
import { NoteText } from "./note-text";

const OPEN_AT_FIRST = 3;
const STARTER_DIAGRAM = "flowchart LR\n  A[Browser] --> B[Server]";

/** The documents, diagrams and workflows that reach a node or the project. Its own documents are unfolded. */
export function DocumentsSection(shown: Shown): VNode {
  const { host, plan, item } = shown;
  const docs = [...documentsOn(plan, NODE.has(item) ? item : undefined)];
  const add = (event: MouseEvent): void => {
    const place = placeOf(event);
    host.showMenu(
      [
        { title: "Document…", icon: "file-text", run: () => askForDoc(shown, place.within, false) },
        { title: "Diagram…", icon: "blocks", run: () => askForDoc(shown, place.within, true) },
      ],
      place,
    );
  };
  return (
    <Section
      title="Documents"
      count={docs.length}
      actions={<IconButton icon="plus" label="Add a document or diagram" onClick={add} />}
    >
      <FirstFew items={docs}>
        {([doc, from], at) => (
          <Folded
            key={doc.ref}
            {...{ host, plan, item: doc, from: from === item ? undefined : from }}
            startsOpen={from === item && DOC.has(doc) && at < OPEN_AT_FIRST}
          />
        )}
      </FirstFew>
    </Section>
  );
}

function Folded({ from, startsOpen, ...shown }: Shown & { from?: Item; startsOpen: boolean }): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const { item } = shown;
  return (
    <div class="va-document">
      <div class="va-row">
        <NoteLink {...shown} />
        {from && <small>{from.title}</small>}
        <IconButton
          icon={isOpen ? "chevron-up" : "chevron-down"}
          label={`${isOpen ? "Fold" : "Unfold"} ${item.title}`}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      {isOpen && <NoteText {...shown} text={bodyOf(item.note)} />}
    </div>
  );
}

function askForDoc({ host, plan, item }: Shown, within: Element, isDiagram: boolean): Promise<boolean> {
  return askFor(within, {
    title: `New ${isDiagram ? "diagram" : "document"} on ${item.title}`,
    action: "Add",
    fields: {
      title: { label: "Title" },
      text: isDiagram
        ? { label: "Mermaid, or ![[a.canvas]]", value: STARTER_DIAGRAM, multiline: true }
        : { label: "Text", multiline: true },
    },
    submit: ({ title, text }) =>
      run(host, plan, isDiagram ? createDiagram : createDoc, { node: item.ref, title, text }),
  });
}
