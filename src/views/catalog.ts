import type { ViewDefinition } from "./view";

/** In the order of the tabs. */
export const VIEWS: readonly ViewDefinition[] = [
  {
    type: "wbs",
    title: "Work breakdown",
    icon: "network",
    focusable: true,
    showsRuns: true,
    load: async () => (await import("./wbs/wbs-view")).WbsView,
  },
  {
    type: "board",
    title: "Board",
    icon: "square-kanban",
    focusable: true,
    showsRuns: true,
    load: async () => (await import("./board/board-view")).BoardView,
  },
  {
    type: "story-map",
    title: "Story map",
    icon: "columns-3",
    focusable: true,
    showsRuns: true,
    load: async () => (await import("./story-map/story-map-view")).StoryMapView,
  },
  {
    type: "requirements",
    title: "Requirements",
    icon: "scale",
    focusable: true,
    load: async () => (await import("./requirements/requirements-view")).RequirementsView,
  },
  {
    type: "blocks",
    title: "Building blocks",
    icon: "blocks",
    focusable: true,
    showsRuns: true,
    load: async () => (await import("./blocks/blocks-view")).BlocksView,
  },
  {
    type: "mind-map",
    title: "Mind map",
    icon: "brain-circuit",
    focusable: true,
    load: async () => (await import("./mind-map/mind-map-view")).MindMapView,
  },
  {
    type: "workflow",
    title: "Workflow",
    icon: "workflow",
    load: async () => (await import("./workflow/workflow-view")).WorkflowView,
  },
  {
    type: "activity",
    title: "Activity",
    icon: "activity",
    showsWaitingCount: true,
    showsRuns: true,
    load: async () => (await import("./activity/activity-view")).ActivityView,
  },
  {
    type: "review",
    title: "Review",
    icon: "file-diff",
    load: async () => (await import("./review/review-view")).ReviewView,
  },
  {
    type: "inspector",
    title: "Inspector",
    icon: "panel-right",
    inSidebar: true,
    load: async () => (await import("./inspector/inspector-view")).InspectorView,
  },
];
