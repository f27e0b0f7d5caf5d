// Agents translate a template's labels along with its text. Each of these is a part of a pattern.

export const STATUS_LABEL = "status|statut|estado|stato|状态|狀態|ステータス|상태|статус";

export const REQUIREMENT_LABEL = [
  "requirements?|requisit(?:os?|i)|requerimientos?|exigences?|anforderung(?:en)?|vereisten?|wymagani[ea]",
  "persyaratan|kebutuhan|yêu cầu|gereksinim(?:ler)?|требовани[ея]|вимог[аи]|需求|要件|要求(?:事項)?|요구 ?사항",
].join("|");

export const FUNCTIONAL = "functional|funcion|fonctionnel|funktional|funzional|fungsional|функциональн|功能|機能|기능";
export const NON_FUNCTIONAL = `(?:\\b(?:non|no|não|nicht).?|не|非|비)(?:${FUNCTIONAL})`;

export const TASK_LABEL = "Task|Tarea|Tarefa|Tâche|Aufgabe|Задача|任[务務]|タスク|작업|태스크";
export const TASKS_LABEL = "tasks|tareas|tarefas|tâches|aufgaben|задачи|任[务務]|タスク|작업|태스크";
