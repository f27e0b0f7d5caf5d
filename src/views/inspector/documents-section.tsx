import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { documentsOn } from "../../domain/documents";
import { bodyOf } from "../../domain/note";
import { DOC, NODE, type Item } from "../../domain/plan/item";
import { createDiagram } from "../../operations/documents/create-diagram";
import { createDoc } from "../../operations/documents/create-doc";
import { runOperation } from "../actions/run-operation";
import { NoteLink } from "../content/note-link";
import { IconButton, menuPositionOf } from "../controls/buttons";
import { showForm } from "../controls/dialog";
import { TruncatedList, Section } from "../controls/sections";
import type { ItemProps } from "../view";
import { NoteText } from "./note-text";

const INITIALLY_OPEN_COUNT = 3;
const STARTER_DIAGRAM = "flowchart LR\n  A[Browser] --> B[Server]";

/** The documents, diagrams and workflows that apply to a node or the project. The first few of its own start open. */
export function DocumentsSection(props: ItemProps): VNode {
  const { host, plan, item } = props;
  const docs = [...documentsOn(plan, NODE.has(item) ? item : undefined)];
  const add = (event: MouseEvent): void => {
    const place = menuPositionOf(event);
    host.showMenu(
      [
        { title: "Document…", icon: "file-text", run: () => askForDoc(props, place.within, false) },
        { title: "Diagram…", icon: "blocks", run: () => askForDoc(props, place.within, true) },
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
      <TruncatedList items={docs}>
        {([doc, from], at) => (
          <DocumentRow
            key={doc.ref}
            {...{ host, plan, item: doc, from: from === item ? undefined : from }}
            startsOpen={from === item && DOC.has(doc) && at < INITIALLY_OPEN_COUNT}
          />
        )}
      </TruncatedList>
    </Section>
  );
}

function DocumentRow({ from, startsOpen, ...props }: ItemProps & { from?: Item; startsOpen: boolean }): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const { item } = props;
  return (
    <div class="va-document">
      <div class="va-row">
        <NoteLink {...props} />
        {from && <small>{from.title}</small>}
        <IconButton
          icon={isOpen ? "chevron-up" : "chevron-down"}
          label={`${isOpen ? "Fold" : "Unfold"} ${item.title}`}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      {isOpen && <NoteText {...props} text={bodyOf(item.note)} />}
    </div>
  );
}

function askForDoc({ host, plan, item }: ItemProps, within: Element, isDiagram: boolean): Promise<boolean> {
  return showForm(within, {
    title: `New ${isDiagram ? "diagram" : "document"} on ${item.title}`,
    action: "Add",
    fields: {
      title: { label: "Title" },
      text: isDiagram
        ? { label: "Mermaid, or ![[a.canvas]]", value: STARTER_DIAGRAM, multiline: true }
        : { label: "Text", multiline: true },
    },
    submit: ({ title, text }) =>
      runOperation(host, plan, isDiagram ? createDiagram : createDoc, { node: item.ref, title, text }),
  });
}
