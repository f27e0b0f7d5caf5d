export const INSTRUCTIONS = `This project's plan and decisions, kept as markdown notes that a person also reads and edits. They are your memory between conversations.

- Begin with get_project_context.
- Work in a loop: start_task (claims a task and returns its brief), log_progress as you learn things and before you stop, complete_task (returns the next task). If only a person can decide, block_task with the question and move on.
- Every requirement in a brief binds your work. get_requirements(file) says what binds a source file.
- Record decisions with add_requirement (SAR or CON), with the reason, what was ruled out, and keywords. Keep designs with create_doc, and pitfalls with remember.
- Plan with build_hierarchy. Titles name things ("Login page"), not actions ("Add login").
- Name a note by its id, title or [[link]]. Pass pid only if several projects fit.
- A refused call has changed nothing, and says how to fix it.`;
