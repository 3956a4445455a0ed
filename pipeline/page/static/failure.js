// What a request to Python raises when it gives no answer.

const REFUSALS = ["bad_request", "too_large", "unreadable"];

/** A request that gave no answer. Its message is fit to show. */
export class Failure extends Error {
  /** @param {string} code @param {string} message @param {string | null} [action] The remedy, for a button. */
  constructor(code, message, action = null) {
    super(message);
    this.code = code;
    this.action = action;
  }

  /** Whether the fault lies in what was sent, so that sending it again is no use. */
  get isRefusal() {
    return REFUSALS.includes(this.code);
  }
}
