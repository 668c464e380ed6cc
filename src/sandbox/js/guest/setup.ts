export interface ModuleInfo {
  readonly path: string;
  /** Each specifier that names a file of the submission, with that module's index. */
  readonly imports: readonly (readonly [string, number])[];
  /** It uses `await` outside any function. */
  readonly waits: boolean;
  /** It calls a function named `main` from outside any function. */
  readonly callsMain: boolean;
}

export interface GuestMethod {
  readonly name: string;
  readonly arity: number;
  readonly isMove: boolean;
  readonly isVoid: boolean;
}

/** All that a guest is told before a run. Of the maze it learns only the name. */
export interface Setup {
  readonly modules: readonly ModuleInfo[];
  readonly maze?: { readonly name: string; readonly api: readonly GuestMethod[] };
  readonly seed: number;
  readonly clockMs: number;
  readonly outputCharacters: number;
}
