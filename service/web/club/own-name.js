// A field for the player's name, which follows a change made elsewhere unless it has been edited.

import { settings } from "../lib/settings.js";
import { nameField } from "../ui/controls.js";

/** Call `follow` whenever `settings.name` may have changed. */
export function ownName(placeholder) {
  const field = nameField(settings.name, { placeholder });
  const input = field.querySelector("input");
  const follow = () => {
    const isUnedited = input.value.trim() === input.defaultValue;
    if (input.defaultValue === settings.name) return;
    input.defaultValue = settings.name;
    if (isUnedited) input.value = settings.name;
  };
  return { field, input, follow };
}
