/** Something that the player can do, as a button. */
export interface Action {
  label: string;
  run: () => unknown;
}

/** A failure that is already in the player's words. */
export class Trouble extends Error {
  /** Trying again may help. */
  readonly mayPass: boolean;
  readonly alternative: Action | undefined;

  constructor(message: string, { mayPass = false, alternative }: { mayPass?: boolean; alternative?: Action } = {}) {
    super(message);
    this.mayPass = mayPass;
    this.alternative = alternative;
  }
}
