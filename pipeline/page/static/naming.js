// The dialog that renames a puzzle.

import { announce, find, showDialog } from "./dom.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function showRenaming(session) {
  const field = find("new-name", HTMLInputElement);
  field.value = session.work.name;
  find("rename-form", HTMLFormElement).onsubmit = () => {
    session.work.name = field.value.trim() || session.work.name;
    session.save();
    announce(`Named ${session.work.name}.`);
    session.render();
  };
  showDialog("rename");
  field.select();
}
