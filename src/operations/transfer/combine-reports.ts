import { groupBy } from "../../domain/multimap";
import type { ImportReport } from "./import-report";

export interface SourceReport extends ImportReport {
  readonly format: string;
  /** The format in words. */
  readonly source: string;
}

/** One report for all the sources of an import, which lists what each of them gave. */
export function combineReports(reports: readonly SourceReport[]): SourceReport & { sources: SourceCounts[] } {
  const sum = (countsOf: (report: SourceReport) => Record<string, number>): Record<string, number> => {
    const sums: Record<string, number> = {};
    for (const [name, number] of reports.flatMap((report) => Object.entries(countsOf(report))))
      sums[name] = (sums[name] ?? 0) + number;
    return sums;
  };
  const remarks = groupBy(
    reports.flatMap((report) => report.remarks),
    ({ what }) => what,
  );
  return {
    format: [...new Set(reports.map(({ format }) => format))].join(","),
    source: new Intl.ListFormat("en").format(new Set(reports.map(({ source }) => source))),
    sources: reports.map(({ format, source, created }) => ({ format, source, created })),
    created: sum(({ created }) => created),
    unchanged: sum(({ unchanged }) => unchanged),
    statuses: sum(({ statuses }) => statuses),
    dependencies: reports.reduce((total, { dependencies }) => total + dependencies, 0),
    remarks: [...remarks].map(([what, group]) => ({ what, items: group.flatMap(({ items }) => items) })),
  };
}

export type SourceCounts = Pick<SourceReport, "format" | "source" | "created">;
