// Opens what another app has shared to the installed site. The service worker has put it by.

import { HOME } from "./install.js";
import { openContent, openText } from "./opening.js";
import { goHome } from "./places.js";

async function openShared() {
  const inbox = await caches.open(`sudokulens ${HOME} shared`);
  const kept = await inbox.match(HOME);
  if (!kept) return;
  const form = await kept.formData().catch(() => new FormData());
  await inbox.delete(HOME);
  const [file, text] = [form.get("file"), String(form.get("url") || form.get("text") || "")];
  if (file instanceof File && file.size) openContent(file, file.name);
  else if (text.trim()) openText(text);
  else goHome("Nothing arrived from the other app. Save the picture there, and choose it here.");
}

if (location.search === "?shared") openShared();
