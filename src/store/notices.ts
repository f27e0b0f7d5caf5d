const MAX_KEPT = 20;

/** How far one caller has read the notices. */
export interface NoticeCursor {
  read: number;
}

/** Messages for everyone who uses a store. Each caller reads them once, with a cursor of its own. */
export class Notices {
  private latest: { number: number; message: string }[] = [];
  private count = 0;

  add(message: string): void {
    const others = this.latest.filter((notice) => notice.message !== message);
    this.latest = [...others, { number: ++this.count, message }].slice(-MAX_KEPT);
  }

  /** A cursor that skips the notices so far. */
  cursor(): NoticeCursor {
    return { read: this.count };
  }

  take(cursor: NoticeCursor): string[] {
    const unread = this.latest.filter(({ number }) => number > cursor.read);
    cursor.read = this.count;
    return unread.map(({ message }) => message);
  }
}
