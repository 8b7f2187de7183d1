// What the browser keeps: corrections and the language for good, texts until the tab is closed.

const PREFIX = "turkner.";

// A browser may forbid storage, or have no room left. The page then works without it.
function store(area) {
  return {
    read(key) {
      try {
        return JSON.parse(window[area].getItem(PREFIX + key)) ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** Whether the value was stored. */
    write(key, value) {
      try {
        if (value === undefined) window[area].removeItem(PREFIX + key);
        else window[area].setItem(PREFIX + key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
    /** Other applications may share this address. */
    clear() {
      try {
        for (const key of Object.keys(window[area])) {
          if (key.startsWith(PREFIX)) window[area].removeItem(key);
        }
      } catch {
        // Nothing could have been stored.
      }
    },
  };
}

export const browserStore = store("localStorage");
export const tabStore = store("sessionStorage");
