import { awaitUnless } from '../../system/timing.ts';

/** How long a task may keep the node's other work waiting. */
const PATIENCE_MS = 250;

export const STILL_RUNNING = Symbol('still running');

interface Task<Subject, Result> {
  subject: Subject;
  done: Promise<void>;
  patience: AbortSignal;
  result: Result | typeof STILL_RUNNING;
}

/** At most one task for each bundle. A slow one goes on, and its result is kept until it is asked for again. */
export class BackgroundTasks<Subject, Result> {
  readonly #tasks = new Map<string, Task<Subject, Result>>();

  isAbout(name: string, subject: Subject): boolean {
    return this.#tasks.get(name)?.subject === subject;
  }

  /** `work` must not reject. It is not started while the bundle has a task about something else. */
  async run(
    name: string,
    subject: Subject,
    work: () => Promise<Result>,
  ): Promise<Result | typeof STILL_RUNNING> {
    const earlier = this.#tasks.get(name);
    const isSame = earlier?.subject === subject;
    if (!isSame && earlier?.result === STILL_RUNNING) return STILL_RUNNING;
    const task = earlier && isSame ? earlier : this.#start(name, subject, work);
    await awaitUnless(task.done, task.patience);
    if (task.result !== STILL_RUNNING) this.#tasks.delete(name);
    return task.result;
  }

  /** Lets them end, and drops their results. */
  async clear(): Promise<void> {
    await Promise.all([...this.#tasks.values()].map(({ done }) => done));
    this.#tasks.clear();
  }

  #start(name: string, subject: Subject, work: () => Promise<Result>): Task<Subject, Result> {
    const task: Task<Subject, Result> = {
      subject,
      patience: AbortSignal.timeout(PATIENCE_MS),
      result: STILL_RUNNING,
      done: work().then((result) => {
        task.result = result;
      }),
    };
    this.#tasks.set(name, task);
    return task;
  }
}
