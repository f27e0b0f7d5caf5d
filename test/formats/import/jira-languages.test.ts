import { expect, test } from "vitest";
import { inVersionOrder } from "../../../src/formats/version-order";
import { importedPlanOf, treeOf, warningsOf } from "../imported-plans";

const read = (text) => importedPlanOf({ "jira.csv": text });

test.each([
  [
    "Resumen,Clave de incidencia,ID de la incidencia,Tipo de Incidencia,Estado,Prioridad,Resolución,Principal",
    ["Epic", "Error", "En curso", "Tareas por hacer", "Finalizada", "Alta", "No se hará"],
  ],
  [
    "Resumo,Chave da item,ID da item,Tipo de item,Status,Prioridade,Resolução,Pai",
    ["Épico", "Bug", "Em andamento", "Tarefas pendentes", "Concluído", "Alta", "Duplicado"],
  ],
  [
    "Résumé,Clé de ticket,ID de ticket,Type de ticket,État,Priorité,Résolution,Parent",
    ["Epic", "Bogue", "En cours", "A faire", "Terminé(e)", "Élevée", "Doublon"],
  ],
  [
    "Zusammenfassung,Vorgangsschlüssel:,Vorgangs-ID,Vorgangstyp,Status,Priorität,Lösung,Übergeordnet",
    ["Epic", "Fehler", "In Arbeit", "Zu erledigen", "Fertig", "Hoch", "Wird nicht erledigt"],
  ],
  [
    "요약,이슈 키,이슈 ID,이슈 유형,상태,우선 순위,해결,상위 항목",
    ["에픽", "버그", "진행 중", "해야 할 일", "완료", "높음", "중복"],
  ],
])("%s is read as the English export is", async (header, [epic, bug, started, todo, done, high, dropped]) => {
  const plan = await read(`${header}
Loans,L-1,101,${epic},${started},,,
Form,L-2,102,${bug},${todo},${high},,101
Table,L-3,103,${bug},${done},,,101
Fax,L-4,104,${bug},${done},,${dropped},101`);
  expect(treeOf(plan, true)).toEqual(["Loans: in-progress", "  Form: todo", "  Table: done", "  Fax: cancelled"]);
  expect(plan.nodes.slice(0, 2)).toMatchObject([{ level: "epic" }, { tags: ["bug"], priority: "P1" }]);
});

test("translated links and custom fields are read, the rank gives the order, and dates stay as typed", async () => {
  const { nodes } =
    await read(`Résumé,Clé de ticket,État,Lien de ticket sortant (Blocks),Champs personnalisés (Rank),Création
Form,L-1,À faire,,0|i0000b:,19/févr./26 7:31 PM
Table,L-2,À faire,L-1,0|i00007:,`);
  expect(nodes).toMatchObject([
    { title: "Table" },
    { title: "Form", dependsOn: ["L-2"], body: expect.stringContaining("- Création: 19/févr./26 7:31 PM") },
  ]);
});

test("an export that lists the newest first is turned round", async () => {
  expect(treeOf(await read("Summary,Key,Status\nC,L-10,Open\nB,L-9,Open\nA,L-2,Open"))).toEqual(["A", "B", "C"]);
});

test("a custom field does not stand in for a column that the file has", async () => {
  const plan = await read("Summary,Key,Custom field (Status),Status\nA,L-1,Done,Open");
  expect(plan.nodes).toMatchObject([{ status: "todo", body: expect.stringContaining("Custom field (Status): Done") }]);
});

test.each([
  ["P1-Immediate", "P1"],
  ["P2-High", "P2"],
  ["Major - P3", "P3"],
  ["0 - Showstopper", "P1"],
  ["Very high", "P1"],
  ["Not urgent", "P3"],
])("the priority %s is %s", async (typed, priority) => {
  expect((await read(`Summary,Key,Priority\nA,L-1,${typed}`)).nodes[0].priority).toBe(priority);
});

test.each([
  ["Withdrawn", "cancelled"],
  ["Not A Problem", "cancelled"],
  ["Works as Designed", "cancelled"],
  ["Incomplete", "cancelled"],
  ["Later", "draft"],
  ["Fixed", "done"],
])("a closed issue with the resolution %s is %s", async (resolution, status) => {
  expect((await read(`Summary,Key,Status,Resolution\nA,L-1,Closed,${resolution}`)).nodes[0].status).toBe(status);
});

test("an unknown resolution is reported", async () => {
  const plan = await read("Summary,Key,Status,Resolution\nA,L-1,Closed,Staged");
  expect(warningsOf(plan)).toContain('Resolution "Staged" was read as done | L-1 A');
});

test.each([
  ["Future, 1.10, v1.2, 1.2-beta", "1.2-beta, v1.2, 1.10, Future"],
  ["MVP, App 2.0, Sprint 3, App 1.0", "MVP, App 1.0, Sprint 3, App 2.0"],
  ["Q1 2027, Q4 2026", "Q4 2026, Q1 2027"],
])("the releases %s are in the order %s", (names, ordered) => {
  expect(inVersionOrder(names.split(", ")).join(", ")).toBe(ordered);
});

test("a link column is read in Japanese, and reported where its direction is not known", async () => {
  const known = await read("要約,課題キー,課題外部リンク (Blocks)\nTable,L-1,L-2\nForm,L-2,");
  expect(known.nodes[1].dependsOn).toEqual(["L-1"]);
  expect(warningsOf(await read("Summary,Key,Status,Linkki (Blocks)\nTable,L-1,Open,L-2\nForm,L-2,Open,"))).toEqual([
    '"Linkki (Blocks)" gave no dependency. Map it to Inward or Outward issue link (Blocks) | L-1 Table',
  ]);
});
