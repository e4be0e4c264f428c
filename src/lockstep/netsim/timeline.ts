interface Task {
  atMs: number;
  order: number;
  run: () => void;
}

const isBefore = (a: Task, b: Task): boolean => a.atMs < b.atMs || (a.atMs === b.atMs && a.order < b.order);

/** Virtual time: a heap of tasks, run in order of time and then of scheduling. */
export class Timeline {
  nowMs = 0;
  private readonly heap: Task[] = [];
  private scheduled = 0;

  at(atMs: number, run: () => void): void {
    const { heap } = this;
    const task = { atMs, order: this.scheduled++, run };
    let i = heap.length;
    for (; i > 0 && isBefore(task, heap[(i - 1) >> 1]); i = (i - 1) >> 1) heap[i] = heap[(i - 1) >> 1];
    heap[i] = task;
  }

  after(delayMs: number, run: () => void): void {
    this.at(this.nowMs + delayMs, run);
  }

  run(durationMs: number): void {
    const endMs = this.nowMs + durationMs;
    while (this.heap.length > 0 && this.heap[0].atMs <= endMs) {
      const task = this.takeFirst();
      this.nowMs = task.atMs;
      task.run();
    }
    this.nowMs = endMs;
  }

  private takeFirst(): Task {
    const { heap } = this;
    const first = heap[0];
    const last = heap.pop()!;
    if (heap.length === 0) return first;
    let i = 0;
    for (let child = 1; child < heap.length; i = child, child = 2 * i + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (!isBefore(heap[child], last)) break;
      heap[i] = heap[child];
    }
    heap[i] = last;
    return first;
  }
}
