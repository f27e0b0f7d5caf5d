import type { VNode } from "preact";
import { TARGET_PROPERTY } from "../../domain/note";
import type { Attachment, Item } from "../../domain/plan/item";
import { canRewriteLinks } from "../actions/note-edits";
import { showPicker } from "../controls/picker";
import type { ItemProps } from "../view";
import { LinkSection } from "./link-section";

/**
 * The nodes that a requirement, lesson or document is attached to. The last one can't be removed: a requirement would become
 * project-wide, and a document would be orphaned.
 */
export function TargetsSection(
  props: ItemProps<Attachment> & { title: string; save: (refs: string[]) => unknown },
): VNode {
  const { host, plan, item, title, save } = props;
  const targets = (): readonly Item[] => (item.projectWide ? [plan.project, ...item.targets] : item.targets);
  const saveAs = (items: readonly Item[]): unknown =>
    canRewriteLinks(host, item, TARGET_PROPERTY[item.note.type], targets()) && save(items.map(({ ref }) => ref));
  const add = async (within: Element): Promise<void> => {
    const present = new Set(targets());
    const others = [plan.project, ...plan.nodes].filter((each) => !present.has(each));
    const picked = await showPicker(within, title, others);
    // Picking the project replaces all nodes, and picking a node replaces the project.
    if (picked) saveAs(picked === plan.project ? [picked] : [...item.targets, picked]);
  };
  const remove = (target: Item): unknown => saveAs(targets().filter((each) => each !== target));
  return (
    <LinkSection
      {...{ host, plan, title }}
      items={targets()}
      add={{ label: item.projectWide ? "Limit it to a node" : "Add a node", run: add }}
      remove={targets().length > 1 ? remove : undefined}
    />
  );
}
