// What a phone's browser keeps: its key, its language and its look. Without storage, they last for the visit.

export const isPhone = document.documentElement.hasAttribute("data-phone");

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`p2pcards-${name}`) ?? unsaved.get(name);
  } catch {
    return unsaved.get(name);
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`p2pcards-${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}
