import type { NoticeAction } from "../host";

/** A notice with a button stays long enough to read it and reach for the button. */
export function noticeDuration(action: NoticeAction | undefined): number {
  return action ? 15_000 : 7_000;
}

/** What both hosts put into a notice. They hide it on any click. */
export function noticeContent(document: Document, message: string, action?: NoticeAction): DocumentFragment {
  const content = document.createDocumentFragment();
  content.append(message);
  if (!action) return content;
  const button = content.appendChild(document.createElement("button"));
  Object.assign(button, { type: "button", className: "va-notice-action", textContent: action.label });
  // The focus stays in the view, since the button is about to go.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => action.run(), { once: true });
  return content;
}
