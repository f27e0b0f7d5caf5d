import * as lucide from "lucide";
import { createElement, type VNode } from "preact";

/** Lucide icons, under the same names as in Obsidian. */
export const ICONS = {
  activity: lucide.Activity,
  "arrow-down": lucide.ArrowDown,
  "arrow-left": lucide.ArrowLeft,
  "arrow-right": lucide.ArrowRight,
  "arrow-up": lucide.ArrowUp,
  blocks: lucide.Blocks,
  "brain-circuit": lucide.BrainCircuit,
  check: lucide.Check,
  "chevron-down": lucide.ChevronDown,
  "chevron-right": lucide.ChevronRight,
  "chevron-up": lucide.ChevronUp,
  "chevrons-down-up": lucide.ChevronsDownUp,
  "chevrons-up-down": lucide.ChevronsUpDown,
  circle: lucide.Circle,
  "circle-alert": lucide.CircleAlert,
  "circle-check": lucide.CircleCheck,
  "circle-dashed": lucide.CircleDashed,
  "circle-pause": lucide.CirclePause,
  "circle-play": lucide.CirclePlay,
  "circle-x": lucide.CircleX,
  "columns-3": lucide.Columns3,
  "copy-check": lucide.CopyCheck,
  "corner-down-right": lucide.CornerDownRight,
  download: lucide.Download,
  ellipsis: lucide.Ellipsis,
  eye: lucide.Eye,
  "file-text": lucide.FileText,
  flag: lucide.Flag,
  "flask-conical": lucide.FlaskConical,
  focus: lucide.Focus,
  folder: lucide.Folder,
  "folder-plus": lucide.FolderPlus,
  lightbulb: lucide.Lightbulb,
  link: lucide.Link,
  "list-filter": lucide.ListFilter,
  lock: lucide.Lock,
  maximize: lucide.Maximize,
  milestone: lucide.Milestone,
  move: lucide.Move,
  network: lucide.Network,
  "panel-right": lucide.PanelRight,
  pencil: lucide.Pencil,
  plus: lucide.Plus,
  "redo-2": lucide.Redo2,
  "refresh-cw": lucide.RefreshCw,
  regex: lucide.Regex,
  rocket: lucide.Rocket,
  "rows-3": lucide.Rows3,
  scale: lucide.Scale,
  search: lucide.Search,
  "square-kanban": lucide.SquareKanban,
  "sun-moon": lucide.SunMoon,
  tag: lucide.Tag,
  terminal: lucide.Terminal,
  "trash-2": lucide.Trash2,
  "triangle-alert": lucide.TriangleAlert,
  "undo-2": lucide.Undo2,
  unlink: lucide.Unlink,
  user: lucide.User,
  workflow: lucide.Workflow,
  wrench: lucide.Wrench,
  x: lucide.X,
  "zoom-in": lucide.ZoomIn,
  "zoom-out": lucide.ZoomOut,
};
export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="va-icon" viewBox="0 0 24 24" aria-hidden="true">
      {ICONS[name].map(([tag, attributes]) => createElement(tag, attributes))}
    </svg>
  );
}
